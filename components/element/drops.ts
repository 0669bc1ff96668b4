import type { Member } from '../scene/scene.js';

/** An element that may be showing an import panel. */
interface Importing extends Member {
  readonly importer?: { take(transfer: DataTransfer | null): void };
}

/** Hands what is dropped on an element to its import panel, or to that of an element linked to it. */
export function acceptDrops(element: Importing): void {
  const handle = (event: DragEvent) => {
    const linked: Importing[] = [element, ...element.scene.members];
    const importer = linked.find((member) => member.importer)?.importer;
    const hasFile = event.dataTransfer?.types.includes('Files');
    // Text that is dragged into a field is meant for the field.
    const inField = (event.composedPath()[0] as Element).matches?.('input:not(.paste)');
    if (!importer || (inField && !hasFile)) return;
    event.preventDefault();
    if (event.type === 'drop') importer.take(event.dataTransfer);
  };
  element.addEventListener('dragover', handle);
  element.addEventListener('drop', handle);
}
