import { useQuery } from '@tanstack/react-query';
import { ChevronDown, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MenuTrigger } from 'react-aria-components';
import { api, body, type Schema } from '../api/client';
import type { Owner } from '../api/owner';
import { Button } from '../kit/Button';
import { Menu, MenuOption } from '../kit/Menu';
import { Empty, Loaded } from '../kit/states';
import { Canvas } from './Canvas';

type Diagram = Schema<'Diagram'>;

export default function DiagramTab({ owner: { kind, id } }: { owner: Owner }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const query = useQuery({
    queryKey: ['diagrams', kind, id],
    queryFn: ({ signal }) =>
      body(api.GET(`/api/${kind}/{id}/diagrams`, { params: { path: { id } }, signal })),
  });
  return (
    <Loaded query={query} what="the diagram">
      {(diagrams) => {
        // A journey's own workflow comes before its services'.
        const usual = diagrams.at(kind === 'requests' ? -1 : 0);
        const diagram = diagrams.find(({ instanceId }) => instanceId === chosen) ?? usual;
        if (!diagram)
          return (
            <Empty
              icon={Workflow}
              title="No workflow to show"
              text="No workflow has run for this in Laneway."
            />
          );
        return (
          <Instance key={diagram.instanceId} diagram={diagram}>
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
          </Instance>
        );
      }}
    </Loaded>
  );
}

function Instance({ diagram, children }: { diagram: Diagram; children: ReactNode }): ReactNode {
  const { name, xml, tokens, incidents } = diagram;
  const waiting = [...new Set(tokens.flatMap(({ label }) => label ?? []))];
  return (
    <>
      <Canvas name={name} xml={xml} progress={diagram}>
        {children}
      </Canvas>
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
