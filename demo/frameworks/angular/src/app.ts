import { Component, CUSTOM_ELEMENTS_SCHEMA, signal } from '@angular/core';
import 'descent-elements';
import type { InlineData } from 'descent-elements';

@Component({
  selector: 'app-root',
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <main>
      <button (click)="line.set({ w: 1.2, b: 0.5 })">Best line</button>
      <button
        (click)="
          points.set([
            [1, 1],
            [2, 3],
            [3, 2],
          ])
        "
      >
        Other points
      </button>
      <button (click)="shown.set(!shown())">Show or hide</button>
      <input #field aria-label="Axis title" [value]="title()" (input)="title.set(field.value)" />
      <output>{{ line().w }}, {{ line().b }}</output>
      @if (shown()) {
        <fit-line
          id="houses"
          editable
          [data]="points()"
          [w]="line().w"
          [b]="line().b"
          [xLabel]="title()"
          (line-change)="line.set($event.detail)"
          (data-change)="$event.detail.committed && points.set($event.detail.points)"
        />
      }
      <loss-surface for="houses" />
      <descent-player for="houses" [rate]="0.05" />
      <!-- The app keeps no copy of this figure's edits, and a re-render does not wipe them. -->
      <fit-line
        id="sketch"
        editable
        [data]="[
          [1, 1],
          [2, 3],
          [3, 2],
        ]"
        [w]="0.5"
        [xLabel]="title()"
      />
    </main>
  `,
})
export class App {
  readonly line = signal({ w: 1, b: 0 });
  readonly points = signal<InlineData>('1,1.5 2,3.5 3,3.5 4,5.5');
  readonly title = signal('Size');
  readonly shown = signal(true);
}
