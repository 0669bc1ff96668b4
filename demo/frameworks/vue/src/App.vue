<script setup lang="ts">
import 'descent-elements';
import type { DescentEventMap, InlineData } from 'descent-elements';
import { ref } from 'vue';

const line = ref({ w: 1, b: 0 });
const points = ref<InlineData>([
  [1, 1.5],
  [2, 3.5],
  [3, 3.5],
  [4, 5.5],
]);
const title = ref('Size');
const shown = ref(true);

function keepPoints({ detail }: DescentEventMap['data-change']) {
  if (detail.committed) points.value = detail.points;
}
</script>

<template>
  <main>
    <button @click="line = { w: 1.2, b: 0.5 }">Best line</button>
    <button
      @click="
        points = [
          [1, 1],
          [2, 3],
          [3, 2],
        ]
      "
    >
      Other points
    </button>
    <button @click="shown = !shown">Show or hide</button>
    <input v-model="title" aria-label="Axis title" />
    <output>{{ line.w }}, {{ line.b }}</output>
    <fit-line
      v-if="shown"
      id="houses"
      editable
      :data="points"
      :w="line.w"
      :b="line.b"
      :x-label="title"
      @line-change="line = $event.detail"
      @data-change="keepPoints"
    />
    <loss-surface for="houses" />
    <descent-player for="houses" :rate="0.05" />
    <!-- The app keeps no copy of this figure's edits, and a re-render does not wipe them. -->
    <fit-line
      id="sketch"
      editable
      :data="[
        [1, 1],
        [2, 3],
        [3, 2],
      ]"
      :w="0.5"
      :x-label="title"
    />
  </main>
</template>
