import { LocateFixed, Scan, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../kit/Button';
import { Failure } from '../kit/states';
import { type Progress, ProgressViewer } from './viewer';
import './diagram.css';

interface Props {
  name: string;
  xml: string;
  progress?: Progress;
  /** The name of the lane to show where no work waits. */
  lane?: string;
  /** Tools of the caller's own. */
  children?: ReactNode;
}

export function Canvas({ name, xml, progress, lane, children }: Props): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState<{ xml: string; viewer?: ProgressViewer; error?: Error }>();
  const { viewer, error } = drawn?.xml === xml ? drawn : {};

  useEffect(() => {
    if (!container.current) return;
    const created = new ProgressViewer(container.current);
    let isWanted = true;
    created.load(xml).then(
      () => isWanted && setDrawn({ xml, viewer: created }),
      (cause: Error) => isWanted && setDrawn({ xml, error: cause }),
    );
    return () => {
      isWanted = false;
      setDrawn(undefined);
      created.destroy();
    };
  }, [xml]);
  useEffect(() => progress && viewer?.show(progress), [viewer, progress]);
  // Only on opening and resizing: a move of the work must not pull the view from under someone who is reading it.
  useEffect(() => {
    if (!viewer || !container.current) return;
    const observer = new ResizeObserver(() => viewer.findWork(lane));
    observer.observe(container.current);
    return () => observer.disconnect();
  }, [viewer, lane]);

  return (
    <>
      <div className="panel-tools row">
        {children}
        <IconButton small label="Zoom out" icon={ZoomOut} onPress={() => viewer?.zoomBy(0.8)} />
        <IconButton small label="Zoom in" icon={ZoomIn} onPress={() => viewer?.zoomBy(1.25)} />
        <IconButton small label="Show the whole diagram" icon={Scan} onPress={() => viewer?.fit()} />
        {progress && (
          <IconButton
            small
            label="Show where the work waits"
            icon={LocateFixed}
            onPress={() => viewer?.findWork()}
          />
        )}
      </div>
      {error && <Failure error={error} />}
      <div
        ref={container}
        className="diagram"
        role="group"
        aria-label={`Diagram of ${name}`}
        hidden={Boolean(error)}
      />
    </>
  );
}
