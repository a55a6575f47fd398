import { useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { Dialog, Popover } from 'react-aria-components';
import { api, body, type Schema } from '../api/client';
import type { Owner } from '../api/owner';
import { CLOCK_INTERVAL_MS } from '../api/queries';
import { Button, IconButton } from '../kit/Button';
import { Checkbox } from '../kit/fields';
import { Loaded } from '../kit/states';
import { prefer, usePreferences } from '../shell/preferences';
import { AXIS_HEIGHT, bandsOf } from './bands';
import { type Bundle, bundlesOf, isTrigger } from './bundles';
import { barKey, Chart } from './Chart';
import { BarDetails, BundleDetails } from './ItemDetails';
import { stepScale, trueScale } from './scale';
import { inSteps } from './steps';
import { failing, TRAFFIC } from './traffic';
import './swimlane.css';

export function SwimlaneTab({ owner: { kind, id } }: { owner: Owner }): ReactNode {
  const query = useQuery({
    queryKey: ['swimlane', kind, id],
    queryFn: ({ signal }) =>
      body(api.GET(`/api/${kind}/{id}/swimlane`, { params: { path: { id } }, signal })),
    select: kind === 'applications' ? inSteps : undefined,
    refetchInterval: CLOCK_INTERVAL_MS,
  });
  return (
    <Loaded query={query} what="the swimlane">
      {(swimlane) => <Swimlane swimlane={swimlane} hasDeadlines={kind === 'requests'} />}
    </Loaded>
  );
}

function Swimlane({
  swimlane,
  hasDeadlines,
}: {
  swimlane: Schema<'Swimlane'>;
  hasDeadlines: boolean;
}): ReactNode {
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

  const bands = useMemo(() => bandsOf(swimlane), [swimlane]);
  const bundles = useMemo(() => bundlesOf(swimlane.arrows, scale), [swimlane, scale]);
  const bar = swimlane.bars.find((each) => barKey(each) === opened);
  const bundle = bundles.find(({ key }) => key === opened);
  const open = (key: string, element: Element): void => {
    anchor.current = element;
    setOpened(key);
  };
  const reveal = ({ key }: Bundle): void => {
    const element = viewport.current?.querySelector(`[data-key="${CSS.escape(key)}"]`);
    element?.scrollIntoView({ block: 'nearest', inline: 'center' });
    // A popover closes when its anchor scrolls, so it opens only once that is over.
    if (element) requestAnimationFrame(() => open(key, element));
  };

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
      <Trouble arrows={swimlane.arrows} bundles={bundles} onReveal={reveal} />
      <div className="swimlane">
        <ul className="lane-names" aria-label="Lanes" style={{ paddingTop: AXIS_HEIGHT }}>
          {swimlane.lanes.map(({ id, label, detail }) => (
            <li key={id} style={{ height: bands.of(id).height }} title={label}>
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
              bands={bands}
              bundles={bundles}
              opened={opened}
              onOpen={open}
            />
          )}
        </div>
      </div>
      <ul className="lane-legend row wrap" aria-label="Legend">
        <li data-sample="message">Message or call</li>
        <li data-sample="bundle">Several at once</li>
        {swimlane.arrows.some(isTrigger) && <li data-sample="trigger">Trigger, with its merge</li>}
        {hasDeadlines && <li data-sample="due">Due date</li>}
        {hasDeadlines && <li data-sample="hold">Clock stopped</li>}
        {!swimlaneToScale && <li className="push">Short steps are widened so that they can be read.</li>}
      </ul>
      <Popover
        className="popover"
        triggerRef={anchor}
        isOpen={(bar ?? bundle) !== undefined}
        onOpenChange={() => setOpened(undefined)}
        placement="left"
      >
        <Dialog className="popover-body stack lane-details">
          {bar && <BarDetails bar={bar} />}
          {bundle && <BundleDetails bundle={bundle} lanes={swimlane.lanes} />}
        </Dialog>
      </Popover>
    </>
  );
}

interface TroubleProps {
  arrows: Schema<'Arrow'>[];
  bundles: Bundle[];
  onReveal: (bundle: Bundle) => void;
}

/** Names the worst failing call, whose arrow may be scrolled out of sight. A refusal is past, so it is left out. */
function Trouble({ arrows, bundles, onReveal }: TroubleProps): ReactNode {
  const [worst, ...others] = failing(arrows).filter(({ traffic }) => traffic.status !== 'refused');
  const bundle = bundles.find((each) => each.arrows.some(({ id }) => id === worst?.id));
  if (!worst || !bundle) return null;
  const { tone, icon: Icon, label } = TRAFFIC[worst.traffic.status];
  return (
    <div className="notice lane-trouble" data-tone={tone} role="status" aria-label="Failing">
      <Icon aria-hidden />
      <span>
        <strong>
          {label}: {worst.label}
          {others.length > 0 && ` (and ${others.length} more)`}
        </strong>{' '}
        · {worst.traffic.statusText}
      </span>
      <Button small onPress={() => onReveal(bundle)}>
        Show
      </Button>
    </div>
  );
}
