import { type LucideIcon, Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, type Ref, Suspense, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { useCommands } from '../commands/registry';
import { IconButton } from '../kit/Button';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Loading } from '../kit/states';
import './case.css';
import './records.css';

export interface View {
  label: string;
  icon: LucideIcon;
  count?: number;
  content: ReactNode;
}

export interface ViewChoice {
  /** A tab's label, in lower case. */
  selected: string;
  onSelect: (tab: string) => void;
  /** Whether the tabs have the whole page. */
  isEnlarged: boolean;
  onEnlarge: (isEnlarged: boolean) => void;
}

/** Starts at the first tab. */
export function useViewChoice(): ViewChoice {
  const [selected, onSelect] = useState('');
  const [isEnlarged, onEnlarge] = useState(false);
  return { selected, onSelect, isEnlarged, onEnlarge };
}

interface Props extends ViewChoice {
  /** What they are views of, which is also the heading of their commands. */
  subject: string;
  views: View[];
  ref?: Ref<HTMLDivElement>;
}

/** A card of tabs, each with a number key. */
export function ViewTabs({
  subject,
  views,
  selected,
  onSelect,
  isEnlarged,
  onEnlarge,
  ref,
}: Props): ReactNode {
  const shown = views.find(({ label }) => label.toLowerCase() === selected) ?? views[0];
  const enlarge = {
    label: isEnlarged ? 'Shrink this view' : 'Enlarge this view',
    icon: isEnlarged ? Minimize2 : Maximize2,
    shortcut: 'z',
    run: () => onEnlarge(!isEnlarged),
  };
  useCommands(subject, [
    enlarge,
    ...views.map(({ label, icon }, index) => ({
      label: `Show ${label}`,
      icon,
      shortcut: String(index + 1),
      run: () => onSelect(label.toLowerCase()),
    })),
  ]);

  return (
    <Tabs
      ref={ref}
      className="card case-tabs"
      selectedKey={shown?.label}
      onSelectionChange={(key) => onSelect(String(key).toLowerCase())}
    >
      <TabList className="tabs" aria-label={`Views of the ${subject.toLowerCase()}`}>
        {views.map(({ label, icon: Icon, count }) => (
          <Tab key={label} id={label} className="tab">
            <Icon aria-hidden />
            {label}
            {count ? <span aria-hidden className="count" data-count={count} /> : null}
          </Tab>
        ))}
      </TabList>
      <div className="case-enlarge">
        <IconButton
          small
          label={enlarge.label}
          icon={enlarge.icon}
          shortcut={enlarge.shortcut}
          onPress={enlarge.run}
        />
      </div>
      {views.map(({ label, content }) => (
        <TabPanel key={label} id={label} className="case-panel">
          <ErrorBoundary>
            <Suspense fallback={<Loading what="the diagram" />}>{content}</Suspense>
          </ErrorBoundary>
        </TabPanel>
      ))}
    </Tabs>
  );
}
