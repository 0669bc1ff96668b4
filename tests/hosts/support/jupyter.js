// JupyterLab on loopback, with the built wheel installed and no settings of the user's.
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { folderWith, remove, run } from '../../support/project.js';
import { python } from './packages.js';
import { answers, freePort, start } from './programs.js';

const settings = {
  '@jupyterlab/apputils-extension:notification': { fetchNews: 'false', checkForUpdates: false },
};

export async function startJupyter() {
  const folder = folderWith({
    'config/labconfig/default_setting_overrides.json': JSON.stringify(settings),
  });
  const bin = join(await python(), 'bin');
  const variables = {
    PATH: bin + delimiter + process.env.PATH,
    PYTHONPATH: join(folder, 'packages'),
    PYTHONNOUSERSITE: '1',
    IPYTHONDIR: join(folder, 'ipython'),
    JUPYTER_CONFIG_DIR: join(folder, 'config'),
    JUPYTER_DATA_DIR: join(folder, 'data'),
  };
  /** Runs a program of the environment. */
  const tool = (cwd, ...command) =>
    run(cwd, 'env', ...Object.entries(variables).map((pair) => pair.join('=')), ...command);

  const wheel = readdirSync('dist/hosts').find((name) => name.endsWith('.whl'));
  const offline = ['--no-index', '--no-deps', '--disable-pip-version-check'];
  await tool(
    folder,
    'pip',
    'install',
    ...offline,
    '--target=packages',
    resolve('dist/hosts', wheel),
  );

  const [port, token] = [await freePort(), randomUUID()];
  const url = `http://127.0.0.1:${port}`;
  const command = [
    ...[join(bin, 'jupyter-lab'), '--no-browser', '--allow-root', '--expose-app-in-browser'],
    ...['--ip=127.0.0.1', `--port=${port}`, `--IdentityProvider.token=${token}`],
    '--LabApp.extension_manager=readonly',
    '--LabApp.news_url=None',
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  ];
  const env = { ...process.env, ...variables };
  const stop = await start(command, () => answers(`${url}/api`), { cwd: folder, env });
  return {
    folder,
    tool,
    addressOf: (file) => `${url}/doc/tree/${file}?token=${token}`,
    stop: () => stop().then(() => remove(folder)),
  };
}

export const notebookOf = (cells) =>
  JSON.stringify({
    cells: cells.map((cell, place) => ({
      ...{ cell_type: 'code', id: `${place}`, metadata: {}, execution_count: null, outputs: [] },
      ...cell,
    })),
    metadata: { kernelspec: { name: 'python3', display_name: 'Python 3' } },
    nbformat: 4,
    nbformat_minor: 5,
  });

/** What a user does in an open notebook. Resolves once its kernel is there. */
export async function notebookIn(page) {
  await page.waitForFunction(() => window.jupyterapp?.shell.currentWidget?.sessionContext?.isReady);
  const command = (name) =>
    page.evaluate((name) => window.jupyterapp.commands.execute(name).then(Boolean), name);
  return {
    page,
    command,

    /** Runs code in a new cell, and resolves to that cell. */
    async cell(source) {
      const place = await page.evaluate((source) => {
        const notebook = window.jupyterapp.shell.currentWidget.content;
        notebook.model.sharedModel.addCell({ cell_type: 'code', source });
        return (notebook.activeCellIndex = notebook.widgets.length - 1);
      }, source);
      await command('notebook:run-cell');
      return page.locator('.jp-Notebook .jp-Cell').nth(place);
    },

    /** Runs code with no cell. Resolves to its last line's value, through JSON, or to what it raised. */
    ask: (source) =>
      page.evaluate(async (source) => {
        const { kernel } = window.jupyterapp.shell.currentWidget.sessionContext.session;
        const lines = source.split('\n');
        const json = `print(__import__("json").dumps((${lines.pop()}), default=lambda it: it.tolist()))`;
        const future = kernel.requestExecute({
          code: [...lines, json].join('\n'),
          stop_on_error: false,
        });
        let printed = '';
        future.onIOPub = ({ content }) =>
          (printed += content.name === 'stdout' ? content.text : '');
        const { ename, evalue } = (await future.done).content;
        return ename ? `${ename}: ${evalue}` : JSON.parse(printed);
      }, source),
  };
}
