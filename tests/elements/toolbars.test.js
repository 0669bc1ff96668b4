import { expect } from 'chai';
import { click, find, mount, press, record } from './support.js';

const focused = () => document.activeElement.shadowRoot?.activeElement?.classList[0];

/** The control that has the focus after each key. */
async function trail(...keys) {
  const names = [];
  for (const key of keys) {
    await press(key);
    names.push(focused());
  }
  return names;
}

describe('a row of tools', () => {
  it('is one stop for Tab, and the arrow keys reach every button', async () => {
    const [player] = await mount('<descent-player rate="0.05"></descent-player>', 700);
    const heard = record('keydown');
    find(player, '.play').focus();
    expect(await trail('ArrowRight', 'End', 'ArrowRight', 'ArrowLeft', 'Home')).to.eql([
      'step-back',
      'step-forward',
      'play',
      'step-forward',
      'play',
    ]);
    expect(heard).to.eql([]);
    expect(await trail('Tab', 'Tab', 'ArrowRight', 'ArrowRight', 'Shift+Tab')).to.eql([
      'scrubber',
      'values',
      'rewind',
      'speed',
      'scrubber',
    ]);
  });

  for (const width of [320, 700])
    it(`takes in a button that appears, at ${width} px`, async () => {
      const [surface] = await mount('<loss-surface></loss-surface>', width);
      find(surface, '.zoom-in').focus();
      expect(await trail('Home', 'Enter', 'Home', 'ArrowRight', 'End')).to.eql([
        'zoom-out',
        'zoom-out',
        'start-over',
        'reset-view',
        'values',
      ]);
    });

  it('leaves the arrow keys to the page after a click', async () => {
    const [player] = await mount('<descent-player rate="0.05"></descent-player>');
    await click(find(player, '.step-forward'));
    const heard = record('keydown');
    expect(await trail('ArrowLeft')).to.eql(['step-forward']);
    expect(heard).to.have.length(1);
  });

  it('has a stop for each button in a deck, whose arrow keys they are', async () => {
    const [player] = await mount('<div class="reveal"><descent-player></descent-player></div>');
    find(player, '.play').focus();
    expect(await trail('ArrowRight', 'Tab', 'Tab')).to.eql(['play', 'step-back', 'step-forward']);
  });
});
