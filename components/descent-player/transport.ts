import { html, type TemplateResult } from 'lit';
import { keptInDrag } from '../element/view.js';
import { buttonRow } from '../plot/button-row.js';
import { button, slider, toolbar } from '../plot/controls.js';
import { arrowSteps } from '../plot/gestures.js';
import type { View } from './view.js';

/** The button goes round these, each twice the last. */
const speeds = [0.5, 1, 2, 4];

/** Play, step and scrub. */
export function transport(view: View, tools: unknown[]): TemplateResult {
  const { playback, snapshot, timeline, say, numbers } = view;
  const { clock, element } = playback;
  const { playing } = clock;
  const { last } = timeline;
  const step = Math.min(clock.wanted, last);
  const speed = clock.settings.get('speed');
  const position = snapshot.hidden.steps ? say('step-hidden') : say('step-of', { step, last });
  const jump = (name: 'rewind' | 'step-back' | 'step-forward', icon: string, to: number) =>
    button({
      name,
      label: say(name),
      icon,
      disabled: to === step || to < 0 || to > last,
      act: () => playback.seek(to),
    });
  const keys = () =>
    buttonRow({ className: 'keys', label: say('playback'), dir: 'ltr' }, [
      button({
        name: 'play',
        label: say(playing ? 'pause' : 'play'),
        icon: playing ? 'M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z' : 'M5.5 3.5v9L12.5 8z',
        disabled: snapshot.hidden.steps || !last,
        act: () => (playing ? playback.pause() : playback.play()),
      }),
      jump('step-back', 'M4 4v8m8-8L7 8l5 4z', step - 1),
      jump('step-forward', 'M12 4v8M4 4l5 4-5 4z', step + 1),
    ]);
  const allTools = () =>
    toolbar(
      say,
      '',
      tools,
      jump('rewind', 'M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3.3 10', 0),
      button({
        name: 'speed',
        label: say('speed', { speed }),
        text: `${numbers.short(speed)}×`,
        act: () => element.choose('speed', speeds.find((next) => next > speed) ?? speeds[0]),
      }),
    );
  return html`<div class="row transport" part="controls">
    ${keptInDrag(snapshot, keys, playing, !step, step === last)}
    <span class="timeline"
      >${slider({
        name: 'scrubber',
        label: say('step'),
        valueText: position,
        value: timeline.place(step),
        min: 0,
        max: last,
        step: timeline.even ? 1 : 'any',
        set: (place, done) => done || playback.seek(timeline.stepAt(place), false),
        // An arrow key is one step of the run, however the slider is stretched.
        onKey(event) {
          const steps = arrowSteps(event);
          if (steps) playback.seek(step + steps[0] + steps[1], false);
        },
      })}
      <span
        class="position"
        part="step"
        data-widest=${say('step-of', { step: last, last }).replace(/\d/g, '0')}
        >${position}</span
      ></span
    >
    ${keptInDrag(snapshot, allTools, !step)}
  </div>`;
}
