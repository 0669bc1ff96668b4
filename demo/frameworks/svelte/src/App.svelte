<script lang="ts">
  import 'descent-elements';
  import type { DescentEventMap, InlineData } from 'descent-elements';

  let line = $state({ w: 1, b: 0 });
  let points = $state<InlineData>([
    [1, 1.5],
    [2, 3.5],
    [3, 3.5],
    [4, 5.5],
  ]);
  let title = $state('Size');
  let shown = $state(true);

  function keepLine({ detail }: DescentEventMap['line-change']) {
    line = detail;
  }

  function keepPoints({ detail }: DescentEventMap['data-change']) {
    if (detail.committed) points = detail.points;
  }
</script>

<main>
  <button onclick={() => (line = { w: 1.2, b: 0.5 })}>Best line</button>
  <button
    onclick={() =>
      (points = [
        [1, 1],
        [2, 3],
        [3, 2],
      ])}
  >
    Other points
  </button>
  <button onclick={() => (shown = !shown)}>Show or hide</button>
  <input bind:value={title} aria-label="Axis title" />
  <output>{line.w}, {line.b}</output>
  {#if shown}
    <fit-line
      id="houses"
      editable
      data={points}
      w={line.w}
      b={line.b}
      x-label={title}
      online-change={keepLine}
      ondata-change={keepPoints}
    ></fit-line>
  {/if}
  <loss-surface for="houses"></loss-surface>
  <descent-player for="houses" rate={0.05}></descent-player>
  <!-- The app keeps no copy of this figure's edits, and a re-render does not wipe them. -->
  <fit-line
    id="sketch"
    editable
    data={[
      [1, 1],
      [2, 3],
      [3, 2],
    ]}
    w={0.5}
    x-label={title}
  ></fit-line>
</main>
