import { useQuery } from '@tanstack/react-query';
import { ChevronDown, LocateFixed, Scan, Workflow, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { MenuTrigger } from 'react-aria-components';
import { api, body, type Schema } from '../api/client';
import { Button, IconButton } from '../kit/Button';
import { Menu, MenuOption } from '../kit/Menu';
import { Empty, Failure, Loaded } from '../kit/states';
import { ProgressViewer } from './viewer';
import './diagram.css';

type Diagram = Schema<'Diagram'>;

export default function DiagramTab({ requestId: id }: { requestId: string }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const query = useQuery({
    queryKey: ['diagrams', id],
    queryFn: ({ signal }) =>
      body(api.GET('/api/requests/{id}/diagrams', { params: { path: { id } }, signal })),
  });
  return (
    <Loaded query={query} what="the diagram">
      {(diagrams) => {
        const diagram = diagrams.find(({ instanceId }) => instanceId === chosen) ?? diagrams.at(-1);
        if (!diagram)
          return (
            <Empty icon={Workflow} title="No workflow to show" text="No workflow has run for this request." />
          );
        return (
          <Canvas key={diagram.instanceId} diagram={diagram}>
            <MenuTrigger>
              <Button variant="quiet" small>
                <span className="visually-hidden">Workflow: </span>
                <span className="diagram-name truncate">{diagram.name}</span>
                <ChevronDown aria-hidden />
              </Button>
              <Menu placement="bottom end" selectionMode="single" selectedKeys={[diagram.instanceId]}>
                {diagrams.map(({ instanceId, name, started, ended }) => (
                  <MenuOption
                    key={instanceId}
                    id={instanceId}
                    label={name}
                    detail={ended ? `Ended ${ended.text}` : `Running since ${started.text}`}
                    onAction={() => setChosen(instanceId)}
                  />
                ))}
              </Menu>
            </MenuTrigger>
          </Canvas>
        );
      }}
    </Loaded>
  );
}

function Canvas({ diagram, children }: { diagram: Diagram; children: ReactNode }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [viewer, setViewer] = useState<ProgressViewer>();
  const [error, setError] = useState<Error>();
  const { xml, path, tokens, incidents } = diagram;

  useEffect(() => {
    if (!container.current) return;
    const created = new ProgressViewer(container.current);

    let isWanted = true;
    created.load(xml).then(
      () => isWanted && setViewer(created),
      (cause: Error) => isWanted && setError(cause),
    );
    return () => {
      isWanted = false;

      created.destroy();
    };
  }, [xml]);
  useEffect(() => viewer?.show({ path, tokens, incidents }), [viewer, path, tokens, incidents]);
  // Only on opening and resizing: a move of the work must not pull the view from under someone who is reading it.
  useEffect(() => {
    if (!viewer || !container.current) return;
    const observer = new ResizeObserver(() => viewer.findWork());
    observer.observe(container.current);
    return () => observer.disconnect();
  }, [viewer]);

  const waiting = [...new Set(tokens.flatMap(({ label }) => label ?? []))];
  return (
    <>
      <div className="panel-tools row">
        {children}
        <IconButton small label="Zoom out" icon={ZoomOut} onPress={() => viewer?.zoomBy(0.8)} />
        <IconButton small label="Zoom in" icon={ZoomIn} onPress={() => viewer?.zoomBy(1.25)} />
        <IconButton small label="Show the whole diagram" icon={Scan} onPress={() => viewer?.fit()} />
        <IconButton
          small
          label="Show where the work waits"
          icon={LocateFixed}
          onPress={() => viewer?.findWork()}
        />
      </div>
      {error && <Failure error={error} />}
      <div
        ref={container}
        className="diagram"
        role="group"
        aria-label={`Diagram of ${diagram.name}`}
        hidden={Boolean(error)}
      />
      <p className="diagram-caption truncate">
        {incidents.map(({ message }) => `Stopped: ${message} `)}
        Blue is the path taken.{' '}
        {diagram.ended
          ? `This workflow ended on ${diagram.ended.text}.`
          : waiting.length > 0 && `Waiting at: ${waiting.join(', ')}.`}
      </p>
    </>
  );
}
