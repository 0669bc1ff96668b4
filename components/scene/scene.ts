import type { ParameterSet } from '../engine/types.js';
import type { Player } from './descent.js';
import type { Edits } from './edits.js';
import { failure } from './failure.js';
import { connected, inDocumentOrder, linkEdition, resolveLink, type Linkable } from './links.js';
import { Memo } from './memo.js';
import { SceneModel } from './model.js';
import { PointLoader } from './point-loader.js';
import { namesOf, problemSchema, startOf, type ProblemValues } from './problem-settings.js';
import { Settings } from './settings.js';
import { loading, type Input, type NotReady, type Readout, type Snapshot } from './snapshot.js';

/** What a scene needs of the elements that share it. */
export interface Member extends Linkable {
  /** The scene that it shows: its owner's, or its own. */
  readonly scene: Scene;
  readonly onScreen: boolean;
  readonly player?: Player;
  readonly hiddenReadouts?: readonly Readout[];
}

/** Every connected element. */
export const members = connected as Set<Member>;

/** One problem, shared by the elements linked to its owner. It gathers their input for its model. */
export class Scene {
  /** Marks the snapshot as out of date, here and wherever these points are shared. */
  readonly changed = (): void => {
    this.#revision++;
    for (const member of members) {
      if (member.scene !== this && member.scene.pointsScene !== this) continue;
      member.scene.#revision++;
      member.invalidate();
    }
    this.owner.invalidate();
  };

  readonly settings = new Settings(problemSchema);
  readonly loader = new PointLoader(this.settings, this.changed);
  readonly model = new SceneModel(this.settings, this.changed);
  /** The scene whose points this one uses: itself, or the end of its `points-from`. */
  pointsScene: Scene = this;
  /** The line that the reader had set for each file, by its columns. */
  readonly linesByFile = new WeakMap<object, ParameterSet | undefined>();
  preview?: ParameterSet;
  draggingLine = false;
  activePlayer?: Player;
  #revision = 0;
  readonly #snapshot = new Memo<Snapshot>();
  readonly #members = new Memo<Member[]>();

  constructor(readonly owner: Member) {}

  get edits(): Edits {
    return this.pointsScene.loader.edits;
  }

  /** The model's parameters, which are known before its points have loaded. */
  get names(): readonly string[] {
    return namesOf(this.settings.values, this.pointsScene.loader.expectedFeatures);
  }

  /** The line that the page or the reader's hand set, as the settings have it now. */
  get start(): ParameterSet {
    return startOf(this.settings.values, this.names, this.model.usualStart);
  }

  /** In the page's order. */
  get members(): Member[] {
    return this.#members.get([linkEdition], () =>
      [...members].filter((member) => member.scene === this).sort(inDocumentOrder),
    );
  }

  get players(): Player[] {
    return [...new Set([...this.members, this.owner])].flatMap(({ player }) => player ?? []);
  }

  /** Updates the model, unless nothing has changed since it last did, and returns the snapshot. */
  flush(): Snapshot {
    const inputs = [this.#revision, linkEdition, document.readyState === 'loading'];
    return this.#snapshot.get(inputs, () => this.loadPoints() ?? this.model.update(this.#input()));
  }

  /** Gives back the engine's memory. The settings and the reader's edits stay. */
  release(): void {
    this.model.release();
    this.#snapshot.clear();
  }

  /** Takes in the page's latest points. Returns why there are none yet, if so. */
  loadPoints(): NotReady | undefined {
    try {
      this.pointsScene = resolveLink(this.owner, 'points-from', ({ scene }) =>
        scene.loader.hasOwnPoints ? undefined : scene.settings.get('pointsFrom'),
      ).scene;
      const invalid = this.settings.error ?? this.pointsScene.settings.error;
      if (invalid) throw invalid;
      if (!this.pointsScene.loader.update()) return loading;
    } catch (thrown) {
      return failure(thrown);
    }
  }

  #input(): Input {
    const { edits, pointsScene } = this;
    // What describes the points comes with them, unless this problem has its own.
    const { given } = this.settings;
    const inherited = <Name extends keyof ProblemValues>(name: Name, rival: string = name) =>
      (given.includes(name) || given.includes(rival) ? this : pointsScene).settings.get(name);
    const hidden = this.members.flatMap((member) => member.hiddenReadouts ?? []);
    return {
      dataset: edits.current!,
      authoredPoints: pointsScene.loader.authoredPoints(),
      edition: edits.edition,
      holdout: {
        test: inherited('test', 'testData'),
        testData: inherited('testData', 'test'),
        variant: inherited('variant'),
        authoredVariant: (given.includes('variant') ? this : pointsScene).settings.authored.variant,
      },
      titles: {
        x: inherited('xLabel'),
        y: inherited('yLabel'),
        preset: pointsScene.loader.presetAxes,
      },
      dragging: edits.dragging ? 'point' : this.draggingLine ? 'line' : undefined,
      preview: this.preview,
      hidden: Object.fromEntries(hidden.map((name) => [name, true])),
      descents: this.players.map((player) => player.request()),
      activePlayer: this.activePlayer,
    };
  }
}
