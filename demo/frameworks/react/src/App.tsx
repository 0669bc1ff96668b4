import 'descent-elements';
import type { InlineData } from 'descent-elements';
import type {} from 'descent-elements/jsx';
import { useState } from 'react';

export function App() {
  const [line, setLine] = useState({ w: 1, b: 0 });
  const [points, setPoints] = useState<InlineData>('1,1.5 2,3.5 3,3.5 4,5.5');
  const [title, setTitle] = useState('Size');
  const [shown, setShown] = useState(true);
  return (
    <main>
      <button onClick={() => setLine({ w: 1.2, b: 0.5 })}>Best line</button>
      <button
        onClick={() =>
          setPoints([
            [1, 1],
            [2, 3],
            [3, 2],
          ])
        }
      >
        Other points
      </button>
      <button onClick={() => setShown(!shown)}>Show or hide</button>
      <input
        aria-label="Axis title"
        value={title}
        onChange={(event) => setTitle(event.target.value)}
      />
      <output>
        {line.w}, {line.b}
      </output>
      {shown && (
        <fit-line
          id="houses"
          editable
          data={points}
          w={line.w}
          b={line.b}
          x-label={title}
          online-change={({ detail }) => setLine(detail)}
          ondata-change={({ detail }) => detail.committed && setPoints(detail.points)}
        />
      )}
      <loss-surface for="houses" />
      <descent-player for="houses" rate={0.05} />
      {/* The app keeps no copy of this figure's edits, and a fresh array does not wipe them. */}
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
      />
    </main>
  );
}
