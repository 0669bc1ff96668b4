// A stand-in for Moodle 4.5's SCORM player. scorm-again checks each call; the rest is Moodle's ways.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Runs in the player's page. A tab knows only what was stored when it opened. */
function startPlayer(stored, address) {
  const runtime = new window.Scorm12API({ logLevel: 5 });
  runtime.loadFromFlattenedJSON(stored, '');
  const values = { ...stored };
  const attempted = { ...stored };
  const send = () => {
    if (window.throws) throw new Error('The commit broke.');
    // Only what changed since the last attempt is sent, whether or not that one arrived.
    const changes = Object.entries(values).filter(([name, value]) => attempted[name] !== value);
    Object.assign(attempted, values);
    const body = JSON.stringify(Object.fromEntries(changes));
    try {
      const request = new XMLHttpRequest();
      request.open('POST', address, false);
      request.send(body);
      return request.responseText;
    } catch {
      return String(navigator.sendBeacon(address, body));
    }
  };
  window.API = {};
  for (const name of ['Initialize', 'GetValue', 'SetValue', 'Commit', 'Finish']) {
    window.API[`LMS${name}`] = (...input) => {
      const output = runtime[`LMS${name}`](...input);
      const error = runtime.LMSGetLastError();
      (window.calls ??= []).push({ name, input, error });
      if (error !== '0') return output;
      if (name === 'SetValue') values[input[0]] = input[1];
      return name === 'Commit' || name === 'Finish' ? send() : output;
    };
  }
}

/**
 * `record` is what the server holds for the student. `state` is `up`, `refusing` (commits fail),
 * `down` (nothing answers) or `signed-out`. `files` maps a path to its bytes.
 */
export async function startMoodle() {
  const moodle = { files: {} };
  /** A beacon from before a reset may arrive after it. */
  let attempt = 0;
  const isComplete = () => /completed|passed/.test(moodle.record['cmi.core.lesson_status']);
  const player = () => {
    const mode = moodle.mode ?? (isComplete() ? 'review' : 'normal');
    const stored = {
      ...moodle.record,
      'cmi.core.lesson_mode': mode,
      'cmi.core.student_id': moodle.student,
    };
    return `<!doctype html><link rel="icon" href="data:,"><script src="/runtime.js"></script>
      <script>(${startPlayer})(${JSON.stringify(stored)}, '/commit/${attempt}')</script>
      <iframe title="Player" width="1100" height="2000" src="/frame.html"></iframe>`;
  };
  const pages = {
    '/player.html': player,
    '/frame.html': () =>
      '<iframe title="Activity" width="1000" height="1950" src="/package/index.html"></iframe>',
    '/runtime.js': () => readFileSync('node_modules/scorm-again/dist/scorm12.min.js'),
  };
  const server = createServer(async (request, response) => {
    const { url } = request;
    if (moodle.state === 'down') return request.socket.destroy();
    if (moodle.state === 'signed-out' && request.method !== 'POST')
      return response.writeHead(303, { location: '/login' }).end();
    if (request.method !== 'POST') {
      const type = url.endsWith('.js') ? 'text/javascript' : 'text/html; charset=utf-8';
      return response
        .writeHead(200, { 'content-type': type })
        .end(pages[url]?.() ?? moodle.files[url.replace('/package/', '')]);
    }
    const changes = JSON.parse(await text(request));
    if (moodle.state === 'up' && url === `/commit/${attempt}`)
      Object.assign(moodle.record, changes);
    response.end(String(moodle.state === 'up'));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return Object.assign(moodle, {
    url: `http://127.0.0.1:${server.address().port}`,
    reset() {
      attempt++;
      return Object.assign(moodle, { record: {}, state: 'up', student: 'ada', mode: undefined });
    },
    /** A completion with no score is a grade of 0. */
    grade: () => Number(moodle.record['cmi.core.score.raw'] ?? (isComplete() ? 0 : NaN)),
    /** The preset rule has only "Completed" ticked. */
    meetsCompletionRule: () => moodle.record['cmi.core.lesson_status'] === 'completed',
    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}
