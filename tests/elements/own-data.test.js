import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  find,
  findAll,
  frame,
  mount,
  press,
  record,
  rowsOf,
  savedBy,
  settled,
  textOf,
} from './support.js';

const url = (text, wait = 0) => `/slow/${wait}/${encodeURIComponent(text)}`;
const xs = (line) => [...line.state.points.x];

const gbkFile = [new Uint8Array([0xc9, 0xed, 0xb8, 0xdf]), ',y\n1,2\n3,5'];

async function until(element, selector) {
  while (!find(element, selector)) await frame();
  return find(element, selector);
}

function drop(line, text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.setData('text/plain', 'file:///mine.csv');
  dataTransfer.items.add(new File([text].flat(), 'mine.csv'));
  line.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
}

describe('src', () => {
  it('fits the course’s file', async function () {
    if (!(await fetch('/reference/ex1data1.txt')).ok) this.skip();
    const [line, , player] =
      await mount(`<fit-line id="a" src="/reference/ex1data1.txt" loss="half-mse"></fit-line>
      <loss-surface for="a"></loss-surface><descent-player for="a" rate="0.01" steps="1500"></descent-player>`);
    expect(textOf(line, '.loss')).to.equal('L = 32.073');
    expect(player.run.b.at(-1)).to.be.closeTo(-3.6302914394, 1e-9);
  });

  it('picks columns by name or position, and titles the axes with text', async () => {
    const [line] = await mount(
      `<fit-line src="${url('a,<img src=x>,c\n5,2,3\n7,4,9\n')}" x-column=" C " y-column="2"></fit-line>`,
    );
    expect(xs(line)).to.eql([3, 9]);
    expect(findAll(line, '.title').map((title) => title.textContent)).to.eql(['c', '<img src=x>']);
    line.xColumn = 'd';
    await settled();
    expect(textOf(line, '.failure')).to.include('<img src=x>');
    expect(find(line, 'img')).to.be.null;
  });

  it('tells the reader which rows were left out', async () => {
    const [line] = await mount(
      `<fit-line src="${url('x,y\n1,2\n2,NA\n3,4\n,5\n6,7\n')}"></fit-line>`,
    );
    expect(line.state.skipped).to.equal(2);
    expect(textOf(line, '.note')).to.include('2 rows').and.include('3, 5');
  });

  it('tells the reader of a second table that it did not read', async () => {
    const [line] = await mount(
      `<fit-line src="${url('x,y\n1,2\n3,4\n\nu,v\n5,6\n7,8\n')}"></fit-line>`,
    );
    expect(xs(line)).to.eql([1, 3]);
    expect(textOf(line, '.note')).to.include('line 5');
  });

  it('shows dates as dates', async () => {
    const [line] = await mount(
      `<fit-line src="${url('day,y\n2020-01-01,2\n2021-06-01,3\n2024-01-01,4\n')}" show="+table"></fit-line>`,
    );
    expect(xs(line)[0]).to.equal(18262);
    expect(findAll(line, '.x-ticks text').map((tick) => tick.textContent)).to.include('2022');
    expect(rowsOf(line, 'table')[1][1]).to.equal('Jun 1, 2021');
    expect(await savedBy(find(line, '.download'))).to.include('2021-06-01,3');
    line.predict = '2022-01-01';
    await settled();
    expect([line.predict, find(line, '.predict input').value]).to.eql([18993, '2022-01-01']);
  });

  it('shows a failure, never the default points', async () => {
    const [line] = await mount('<fit-line src="/no-such.csv"></fit-line>');
    expect(textOf(line, '.failure')).to.include('404');
    expect(xs(line)).to.eql([]);
  });

  it('settles an ambiguous file by an attribute', async () => {
    const [line] = await mount(`<fit-line src="${url('x;y\n1,234;1\n2,500;2\n')}"></fit-line>`);
    expect(textOf(line, '.failure')).to.include('1,234').and.include('decimal');
    line.setAttribute('decimal', ',');
    await settled();
    expect(xs(line)).to.eql([1.234, 2.5]);
  });

  it('leaves out a stand-in and says so, unless `missing` says otherwise', async () => {
    const [line] = await mount(
      `<fit-line src="${url('2001,370\n2002,372\n2003,-99.99\n2004,376')}"></fit-line>`,
    );
    expect(line.state.best.w).to.be.closeTo(2, 1e-9);
    expect(textOf(line, '.note')).to.include('line 3').and.include('-99.99');
    line.setAttribute('missing', '');
    await settled();
    expect(xs(line)).to.have.length(4);
    line.missing = [370, 372];
    await settled();
    expect(xs(line)).to.eql([2003, 2004]);
  });

  it('says which encoding it assumed, and takes another', async () => {
    const [line] = await mount('<fit-line></fit-line>');
    line.src = URL.createObjectURL(new Blob(gbkFile));
    await settled();
    expect(textOf(line, '.note')).to.include('Windows-1252');
    line.encoding = 'gbk';
    await settled();
    expect([textOf(line, '.title'), find(line, '.note')]).to.eql(['身高', null]);
    line.encoding = undefined;
    line.src = URL.createObjectURL(new Blob(gbkFile, { type: 'text/csv;charset=gbk' }));
    await settled();
    expect(textOf(line, '.title')).to.equal('身高');
  });

  it('recodes a logistic model’s two labels, in a file or inline', async () => {
    const lines = await mount(
      `<fit-line model="logistic" src="${url('h,r\n1,fail\n2,pass\n3,fail\n4,pass')}"></fit-line>
      <fit-line model="logistic" data="1,-1 2,1 3,-1 4,1"></fit-line>`,
    );
    for (const line of lines) expect([...line.state.points.y]).to.eql([0, 1, 0, 1]);
    expect(textOf(lines[0], '.note')).to.include('1 for “pass”');
    lines[0].positiveLabel = 'fail';
    lines[1].model = 'line';
    await settled();
    expect(lines.map((line) => line.state.points.y[0])).to.eql([1, -1]);
  });

  it('shows a date as y as a date', async () => {
    const [line] = await mount(
      `<fit-line src="${url('n,day\n1,2020-01-01\n2,2021-06-01\n4,2024-01-01')}" show="+table"></fit-line>`,
    );
    expect(findAll(line, '.y-ticks text').map((tick) => tick.textContent)).to.include('2022');
    expect(rowsOf(line, 'table')[1][2]).to.equal('Jun 1, 2021');
  });

  it('never lets a slow answer replace a newer one', async () => {
    const [line] = await mount('<fit-line></fit-line>');
    line.src = url('1,1\n1,2\n', 300);
    expect(line.state.status).to.equal('loading');
    await frame();
    line.src = url('2,2\n2,3\n');
    await settled();
    await new Promise((resolve) => setTimeout(resolve, 500));
    expect(xs(line)).to.eql([2, 2]);
  });

  it('loads 1,000,000 rows behind a progress bar, as density under a line that still drags', async () => {
    const [line] = await mount('<fit-line w="2"></fit-line>');
    const rows = Array.from({ length: 1e6 }, (_, i) => `${i % 1000},${2 * (i % 1000) + (i % 377)}`);
    line.src = URL.createObjectURL(new Blob([`x,y\n${rows.join('\n')}`]));
    await until(line, 'progress');
    await settled();
    expect(line.state.points.x).to.have.length(1e6);
    const canvas = find(line, 'canvas');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    expect(data.some((value) => value > 0)).to.be.true;
    expect(find(line, '.points')).to.be.null;
    const grip = centreOf(find(line, '.shift-line'));
    await drag(grip, [grip[0], grip[1] - 30]);
    expect(line.b).to.be.above(100);
  });
});

describe('a child table', () => {
  it('is read when it arrives or changes, without its footer', async () => {
    const [line] = await mount('<fit-line></fit-line>');
    line.innerHTML = `<table><thead><tr><th>Size</th><th>Price</th></tr></thead>
      <tbody><tr><td>10</td><td>$1,200.50</td></tr><tr><td>20</td><td>$2,400.00</td></tr></tbody>
      <tfoot><tr><td>30</td><td>$3,600.50</td></tr></tfoot></table>`;
    await line.ready;
    expect([...line.state.points.y]).to.eql([1200.5, 2400]);
    line.querySelector('td').textContent = '15';
    await line.ready;
    expect(xs(line)).to.eql([15, 20]);
  });
});

describe('the import panel', () => {
  it('previews a dropped file, lets the reader pick columns, and can be undone', async () => {
    const [line] = await mount('<fit-line show="+import" x-label="old" x-range="0 5"></fit-line>');
    const events = record('data-change');
    drop(line, 'name;a;b;c\nfirst;10,5;2;30\nsecond;20;4;50\nthird;15;NA;70\n');
    await until(line, '.use-points');
    expect(rowsOf(line, '.preview-table')[0]).to.eql(['first', '10,5', '2', '30']);
    expect(xs(line)).to.eql([1, 2, 3, 4]);
    findAll(line, 'select')[1].focus();
    await press('ArrowDown');
    while (!textOf(line, '.use-points')?.includes('3')) await frame();
    await click(find(line, '.use-points'));
    expect([xs(line), [...line.state.points.y]]).to.eql([
      [10.5, 20, 15],
      [30, 50, 70],
    ]);
    expect(textOf(line, '.axes')).to.include('20').and.not.include('old');
    expect(events).to.have.length(1);
    await click(find(line, '.undo'));
    expect(xs(line)).to.eql([1, 2, 3, 4]);
  });

  it('takes pasted cells, and asks about an ambiguous date', async () => {
    const [line] = await mount(
      '<textarea>when\ty\n01/02/2024\t1\n03/04/2024\t2</textarea><fit-line show="+import"></fit-line>',
    );
    document.querySelector('textarea').focus();
    await press('Control+a', 'Control+c');
    find(line, '.paste').focus();
    await press('Control+v');
    await click(await until(line, '.day-first'));
    await click(await until(line, '.use-points'));
    expect(xs(line)[0]).to.equal(Date.UTC(2024, 1, 1) / 864e5);
  });

  it('leaves the points as they were when a file fails', async () => {
    const [line] = await mount(
      '<fit-line preset="exam" model="logistic" show="+import"></fit-line>',
    );
    for (const [file, words] of [
      ['<!doctype html><html></html>', 'web page'],
      ['x,y\n1,2\n2,3\n3,4\n', 'from 0 to 1'],
    ]) {
      drop(line, file);
      await settled();
      expect((await until(line, '.failure')).textContent).to.include(words);
      expect([line.state.status, xs(line).length]).to.eql(['ready', 18]);
    }
  });

  it('shows the values as understood, and puts rows back, even after they were accepted', async () => {
    const [line] = await mount('<fit-line show="+import"></fit-line>');
    drop(line, 'n;x;y\na;2;1.052,5 €\nb;4;61 €\nc;9;77 €\nΣ;15;1.190,5 €');
    await click(await until(line, '.use-points'));
    expect(xs(line)).to.eql([2, 4, 9]);
    await click(find(line, '.change-import'));
    await until(line, '.understood-table');
    expect(rowsOf(line, '.understood-table')[0]).to.eql(['2', '1052.5']);
    expect(find(line, '.sketch path').getAttribute('d').match(/M/g)).to.have.length(3);
    find(line, '.keep-row').focus();
    await press('Enter');
    await until(line, '.use-points:focus');
    expect(textOf(line, '.use-points')).to.equal('Use 4 points');
    await click(find(line, '.take-back'));
    await until(line, '.use-points:focus');
    expect(textOf(line, '.use-points')).to.equal('Use 3 points');
  });

  it('asks one question after another, in a reader’s words, and keeps the focus', async () => {
    const [line] = await mount('<fit-line show="+import"></fit-line>');
    drop(line, '1-Jan;1,200');
    expect((await until(line, '.question')).textContent)
      .to.include('1-Jan')
      .and.not.include('Set');
    find(line, '.year').focus();
    await press(...'2020', 'Enter');
    await until(line, '.as-thousands:focus');
    expect(textOf(line, '.as-fraction')).to.equal('Decimals: about 1');
    await press('Enter');
    await until(line, '.use-points:focus');
    expect(textOf(line, '.use-points')).to.equal('Use 1 point');
    await press('Enter');
    expect([xs(line), line.state.points.y[0]]).to.eql([[18262], 1200]);
  });

  it('offers the encodings, for a file dropped on a linked element', async () => {
    const [line, surface] = await mount(
      '<fit-line id="a" show="+import"></fit-line><loss-surface for="a"></loss-surface>',
    );
    drop(surface, gbkFile);
    await until(line, '.use-points');
    const menu = findAll(line, '.import select')[2];
    menu.focus();
    await press('ArrowDown', 'ArrowDown', 'ArrowDown');
    while (!textOf(line, '.preview-table')?.includes('身高')) await frame();
    expect(line.shadowRoot.activeElement).to.equal(menu);
  });

  it('is no wider than a phone, whatever the columns are called', async () => {
    const [line] = await mount('<fit-line show="+import"></fit-line>');
    line.style.width = '320px';
    drop(line, `${'Long_name_'.repeat(20)},${'Other name '.repeat(20)}\n1,2 p\n3,5`);
    await until(line, '.use-points');
    expect(line.scrollWidth).to.be.at.most(320);
  });

  it('stands in for a source that failed', async () => {
    const [line] = await mount('<fit-line src="/no-such.csv" show="+import"></fit-line>');
    drop(line, '5,1\n6,3\n');
    await click(await until(line, '.use-points'));
    expect(xs(line)).to.eql([5, 6]);
  });
});

describe('the import panel, with several features', () => {
  // price = 2 size + 10 rooms + 5
  const houses =
    'town,size,price,rooms,sold\nUlm,50,125,2,2024-01-05\nBonn,80,195,3,\nKiel,65,175,4,2024-03-02\nJena,90,205,2,2024-06-01\nHof,70,,1,2024-07-01';
  const box = (line, name) =>
    findAll(line, '.more-columns label')
      .find((label) => label.textContent.trim() === name)
      .querySelector('input');
  const untilShown = async (line, count) => {
    while (findAll(line, '.sketch').length !== count) await frame();
  };

  async function opened(attributes = '', file = houses) {
    const [line] = await mount(`<fit-line show="+import" ${attributes}></fit-line>`);
    drop(line, file);
    await untilShown(line, 1);
    return line;
  }

  it('takes more columns by key or pointer, shows each as understood, and fits them', async () => {
    const line = await opened();
    box(line, 'rooms').focus();
    await press(' ');
    await untilShown(line, 2);
    expect(line.shadowRoot.activeElement).to.equal(box(line, 'rooms'));
    await click(box(line, 'sold'));
    await untilShown(line, 3);
    expect(rowsOf(line, '.understood-table')[0]).to.eql(['50', '2', 'Jan 5, 2024', '125']);
    expect(textOf(line, '.sketches')).to.include('50 to 90').and.include('to Jun 1, 2024');
    expect(textOf(line, '.use-points')).to.equal('Use 3 points');
    await click(box(line, 'sold'));
    await untilShown(line, 2);
    await click(find(line, '.use-points'));
    await settled();
    const { w1, w2, b } = line.state.best.parameters;
    [w1 - 2, w2 - 10, b - 5].forEach((error) => expect(error).to.be.closeTo(0, 1e-9));
    await click(find(line, '.undo'));
    expect(xs(line)).to.eql([1, 2, 3, 4]);
  });

  it('offers no column of text as a feature', async () => {
    const offered = findAll(await opened(), '.more-columns label');
    expect(offered.map((label) => label.textContent.trim())).to.eql(['rooms', 'sold']);
  });

  it('swaps two columns rather than use one twice', async () => {
    const line = await opened();
    find(line, '.import select').focus();
    await press('ArrowDown');
    while (rowsOf(line, '.understood-table')[0]?.[0] !== '125') await frame();
    expect(rowsOf(line, '.understood-table')[0]).to.eql(['125', '50']);
  });

  it('offers no more columns where the model takes one', async () => {
    for (const attributes of ['model="polynomial"', 'model="w*x^b"', 'fix="w"'])
      expect(find(await opened(attributes), '.more-columns'), attributes).to.be.null;
  });

  it('asks for as many columns as a formula has', async () => {
    const line = await opened('model="w*x1+b*x2" data="1,2,3 2,1,4 3,5,9"');
    expect([textOf(line, '.question').at(-2), find(line, '.use-points')]).to.eql(['2', null]);
    await click(box(line, 'rooms'));
    await until(line, '.use-points');
  });

  it('is no wider than a phone', async () => {
    const line = await opened('', houses.replace('rooms', 'Long_name_'.repeat(20)));
    line.style.width = '320px';
    await click(findAll(line, '.more-columns input')[1]);
    await untilShown(line, 2);
    expect(line.scrollWidth).to.be.at.most(320);
  });
});

describe('the points as CSV', () => {
  it('keeps labels as text in a spreadsheet', async () => {
    const [line] = await mount(
      `<fit-line data="-1,2.5" x-label='=1+"1"' y-label="@a,b" show="table"></fit-line>`,
    );
    expect(await savedBy(find(line, '.download'))).to.equal(`"'=1+""1""","'@a,b"\r\n-1,2.5\r\n`);
  });
});
