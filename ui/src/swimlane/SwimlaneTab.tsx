import { useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { Dialog, Heading, Popover } from 'react-aria-components';
import { api, body, type Schema } from '../api/client';
import { CLOCK_INTERVAL_MS } from '../api/queries';
import { Payload } from '../case/Payload';
import { IconButton } from '../kit/Button';
import { FactList } from '../kit/FactList';
import { Checkbox } from '../kit/fields';
import { Loaded } from '../kit/states';
import { prefer, usePreferences } from '../shell/preferences';
import { arrowKey, barKey, Chart } from './Chart';
import { stepScale, trueScale } from './scale';
import { AXIS_HEIGHT, LANE_HEIGHT } from './shapes';
import './swimlane.css';

export function SwimlaneTab({ requestId: id }: { requestId: string }): ReactNode {
  const query = useQuery({
    queryKey: ['swimlane', id],
    queryFn: ({ signal }) =>
      body(api.GET('/api/requests/{id}/swimlane', { params: { path: { id } }, signal })),
    refetchInterval: CLOCK_INTERVAL_MS,
  });
  return (
    <Loaded query={query} what="the swimlane">
      {(swimlane) => <Swimlane swimlane={swimlane} />}
    </Loaded>
  );
}

function Swimlane({ swimlane }: { swimlane: Schema<'Swimlane'> }): ReactNode {
  const { swimlaneToScale } = usePreferences();
  const viewport = useRef<HTMLDivElement>(null);
  const anchor = useRef<Element>(null);
  const isAtEnd = useRef(true);
  const [width, setWidth] = useState(0);
  const [opened, setOpened] = useState<string>();

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (viewport.current) observer.observe(viewport.current);
    return () => observer.disconnect();
  }, []);
  const scale = useMemo(
    () => (swimlaneToScale ? trueScale : stepScale)(swimlane, width),
    [swimlane, swimlaneToScale, width],
  );

  // A long case opens at its latest events and keeps up with them, unless someone has scrolled back to read.
  useLayoutEffect(() => {
    if (isAtEnd.current) viewport.current?.scrollTo({ left: scale.width });
  }, [scale.width, width]);
  const scrollBy = (screens: number): void =>
    viewport.current?.scrollBy({ left: screens * width, behavior: 'smooth' });

  return (
    <>
      <div className="panel-tools row lane-tools">
        {scale.width > width && (
          <>
            <IconButton small label="Show earlier" icon={ChevronLeft} onPress={() => scrollBy(-0.7)} />
            <IconButton small label="Show later" icon={ChevronRight} onPress={() => scrollBy(0.7)} />
          </>
        )}
        <Checkbox
          label="Time to scale"
          isSelected={swimlaneToScale}
          onChange={(isOn) => prefer({ swimlaneToScale: isOn })}
        />
      </div>
      <div className="swimlane">
        <ul className="lane-names" aria-label="Lanes" style={{ paddingTop: AXIS_HEIGHT }}>
          {swimlane.lanes.map(({ id, label, detail }) => (
            <li key={id} style={{ height: LANE_HEIGHT }} title={label}>
              <strong className="truncate">{label}</strong>
              {detail && <span className="faint truncate">{detail}</span>}
            </li>
          ))}
        </ul>
        <div
          ref={viewport}
          className="lane-viewport"
          onScroll={({ currentTarget: { scrollLeft, clientWidth, scrollWidth } }) =>
            (isAtEnd.current = scrollLeft + clientWidth >= scrollWidth - 4)
          }
        >
          {width > 0 && (
            <Chart
              swimlane={swimlane}
              scale={scale}
              opened={opened}
              onOpen={(key, element) => {
                anchor.current = element;
                setOpened(key);
              }}
            />
          )}
        </div>
      </div>
      <ul className="lane-legend row wrap" aria-label="Legend">
        <li data-sample="message">Message</li>
        <li data-sample="due">Due date</li>
        <li data-sample="hold">Clock stopped</li>
        {!swimlaneToScale && <li className="push">Short steps are widened so that they can be read.</li>}
      </ul>
      <Popover
        className="popover"
        triggerRef={anchor}
        isOpen={opened !== undefined}
        onOpenChange={() => setOpened(undefined)}
        placement="left"
      >
        <Dialog className="popover-body stack lane-details">
          <ItemDetails swimlane={swimlane} itemKey={opened} />
        </Dialog>
      </Popover>
    </>
  );
}

function ItemDetails({
  swimlane,
  itemKey,
}: {
  swimlane: Schema<'Swimlane'>;
  itemKey: string | undefined;
}): ReactNode {
  const laneName = (laneId: string): string | undefined =>
    swimlane.lanes.find(({ id }) => id === laneId)?.label;
  const bar = swimlane.bars.find((each) => barKey(each) === itemKey);
  const arrow = swimlane.arrows.find((each) => arrowKey(each) === itemKey);
  if (bar) {
    return (
      <>
        <Heading slot="title">{bar.state}</Heading>
        <FactList
          facts={{
            File: bar.fileNumber,
            'Held by': bar.holder,
            From: bar.start.text,
            Until: bar.end?.text ?? 'Now',
            Time: bar.duration,
          }}
        />
      </>
    );
  }
  return (
    arrow && (
      <>
        <Heading slot="title">{arrow.label}</Heading>
        <FactList
          facts={{
            When: arrow.at.text,
            By: arrow.actor,
            From: laneName(arrow.from),
            To: arrow.to !== arrow.from && laneName(arrow.to),
          }}
        />
        <Payload {...arrow} isOpen />
      </>
    )
  );
}
