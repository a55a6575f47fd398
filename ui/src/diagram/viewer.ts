import 'bpmn-js/dist/assets/diagram-js.css';
import 'bpmn-js/dist/assets/bpmn-js.css';
import NavigatedViewer from 'bpmn-js/lib/NavigatedViewer';
import type { Schema } from '../api/client';

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Drawn extends Box {
  id: string;
  type: string;
  businessObject?: { name?: string };
  /** `stroke` is the colour that the model itself gives it. */
  di?: { stroke?: string };
}

/** The parts of bpmn-js's services that are used here. */
interface Services {
  canvas: {
    zoom(level?: number | 'fit-viewport', centre?: 'auto'): number;
    viewbox(box?: Box): Box & { scale: number; inner: Box; outer: Pick<Box, 'width' | 'height'> };
    resized(): void;
    addMarker(id: string, marker: string): void;
    removeMarker(id: string, marker: string): void;
  };
  elementRegistry: {
    get(id: string): Drawn | undefined;
    getAll(): Drawn[];
    getGraphics(id: string): SVGElement;
  };
  overlays: {
    add(id: string, type: string, overlay: { position: object; html: HTMLElement; scale: object }): void;
    remove(filter: { type: string }): void;
  };
}

export type Progress = Pick<Schema<'Diagram'>, 'path' | 'tokens' | 'incidents'>;

/** The smallest zoom at which labels can still be read. */
const READABLE_ZOOM = 0.78;
const MARGIN = 24;
const AROUND_SHAPES = ['bpmn:Lane', 'bpmn:Participant', 'label'];

function around(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** A read-only BPMN diagram that shows how far an instance has come. */
export class ProgressViewer {
  private readonly viewer: NavigatedViewer<Services>;
  private marks: [id: string, marker: string][] = [];
  private waitingAt: string[] = [];
  /** The steps that failed, and then the ends that were reached. */
  private stoppedAt: string[] = [];

  constructor(container: HTMLElement) {
    const font = { fontFamily: "'Inter Variable', sans-serif", fontSize: 11.5 };
    this.viewer = new NavigatedViewer<Services>({
      container,
      // These end up in style attributes, so the diagram follows the theme without being drawn again.
      bpmnRenderer: {
        defaultFillColor: 'var(--surface)',
        defaultStrokeColor: 'var(--diagram-line)',
        defaultLabelColor: 'var(--text-soft)',
      },
      textRenderer: { defaultStyle: font, externalStyle: { ...font, fontSize: 11 } },
    });
  }

  async load(xml: string): Promise<void> {
    await this.viewer.importXML(xml);
    // A model's own colours are meant for white paper. The style sheet makes dark ones from them.
    const registry = this.viewer.get('elementRegistry');
    for (const { id, di, type } of registry.getAll()) {
      if (!di?.stroke || type === 'label') continue;
      registry.getGraphics(id).style.setProperty('--paint', di.stroke);
      this.viewer.get('canvas').addMarker(id, 'is-painted');
    }
  }

  show({ path, tokens, incidents }: Progress): void {
    const canvas = this.viewer.get('canvas');
    const isDrawn = (id: string): boolean => this.viewer.get('elementRegistry').get(id) !== undefined;
    for (const [id, marker] of this.marks) canvas.removeMarker(id, marker);
    this.viewer.get('overlays').remove({ type: 'progress' });

    const waiting = tokens.filter(({ elementId }) => isDrawn(elementId));
    const failed = incidents.filter(({ elementId }) => isDrawn(elementId));
    this.waitingAt = [...new Set(waiting.map(({ elementId }) => elementId))];
    const ends = path.filter((id) => this.viewer.get('elementRegistry').get(id)?.type === 'bpmn:EndEvent');
    this.stoppedAt = [...failed.map(({ elementId }) => elementId), ...ends];
    this.marks = [
      ...path.filter(isDrawn).map((id): [string, string] => [id, 'is-passed']),
      ...this.waitingAt.map((id): [string, string] => [id, 'is-waiting']),
    ];
    for (const [id, marker] of this.marks) canvas.addMarker(id, marker);

    for (const id of this.waitingAt) {
      const here = waiting.filter(({ elementId }) => elementId === id);
      this.badge(
        id,
        'token',
        String(here.length),
        ['Waiting here', ...here.flatMap(({ label }) => label ?? [])].join('\n'),
      );
    }
    for (const { elementId, message } of failed) this.badge(elementId, 'incident', '!', message);
  }

  private badge(id: string, kind: 'token' | 'incident', text: string, hint: string): void {
    // Built as an element, because bpmn-js would read a string as HTML.
    const html = Object.assign(document.createElement('span'), {
      className: `diagram-${kind}`,
      textContent: text,
      title: hint,
    });
    const position = kind === 'token' ? { top: -10, left: -10 } : { top: -10, right: 10 };
    this.viewer.get('overlays').add(id, 'progress', { position, html, scale: { min: 0.8, max: 1.2 } });
  }

  zoomBy(factor: number): void {
    const canvas = this.viewer.get('canvas');
    canvas.zoom(Math.min(Math.max(canvas.zoom() * factor, 0.15), 3), 'auto');
  }

  fit(): void {
    this.centre(this.viewer.get('canvas').viewbox().inner, this.zoomToFit());
  }

  /** Shows the whole diagram if it can be read so, and otherwise the place where the work waits, or the lane named. */
  findWork(lane?: string): void {
    const elements = this.waitingAt.map((id) => this.viewer.get('elementRegistry').get(id));
    const tasks = elements.filter((element) => element?.type === 'bpmn:UserTask');
    const places = lane ? this.shapesIn(lane) : ((tasks.length > 0 ? tasks : elements) as Box[]);
    const shown = places.length > 0 ? places : this.furthest();
    if (shown.length > 0 && this.zoomToFit() < READABLE_ZOOM) this.centre(around(shown), READABLE_ZOOM);
    else this.fit();
  }

  /** Where a workflow with no token ended or stopped, or else its start. */
  private furthest(): Box[] {
    const registry = this.viewer.get('elementRegistry');
    const last = this.stoppedAt.map((id) => registry.get(id))[0];
    const shape = last ?? registry.getAll().find(({ type }) => type === 'bpmn:StartEvent');
    return shape ? [shape] : [];
  }

  private shapesIn(name: string): Box[] {
    const all = this.viewer.get('elementRegistry').getAll();
    const lane = all.findLast(
      ({ type, businessObject }) => type === 'bpmn:Lane' && businessObject?.name === name,
    );
    return all.filter(
      ({ type, y }) => lane && !AROUND_SHAPES.includes(type) && y >= lane.y && y < lane.y + lane.height,
    );
  }

  private zoomToFit(): number {
    const canvas = this.viewer.get('canvas');
    canvas.resized();
    const { inner, outer } = canvas.viewbox();
    return Math.min(
      outer.width / (inner.width + 2 * MARGIN),
      outer.height / (inner.height + 2 * MARGIN),
      1.1,
    );
  }

  /** Centres on a box as far as that shows no emptiness beyond the diagram's edge. */
  private centre(box: Box, zoom: number): void {
    const canvas = this.viewer.get('canvas');
    const { inner, outer } = canvas.viewbox();
    const [width, height] = [outer.width / zoom, outer.height / zoom];
    const start = (middle: number, size: number, from: number, extent: number): number =>
      size >= extent + 2 * MARGIN
        ? from + (extent - size) / 2
        : Math.min(Math.max(middle - size / 2, from - MARGIN), from + extent + MARGIN - size);
    canvas.viewbox({
      x: start(box.x + box.width / 2, width, inner.x, inner.width),
      y: start(box.y + box.height / 2, height, inner.y, inner.height),
      width,
      height,
    });
  }

  destroy(): void {
    this.viewer.destroy();
  }
}
