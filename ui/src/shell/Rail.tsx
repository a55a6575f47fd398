import {
  ArrowLeftRight,
  Cable,
  ClipboardList,
  Keyboard,
  KeyRound,
  type LucideIcon,
  Plus,
  Search,
  SunMoon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, MenuTrigger } from 'react-aria-components';
import { useLocation } from 'wouter';
import { liveState } from '../api/live';
import { useSession } from '../api/queries';
import { openNewApplication } from '../applications/NewApplication';
import { Palette } from '../commands/Palette';
import { type Command, offeredCommands, useCommands } from '../commands/registry';
import { ShortcutList } from '../commands/ShortcutList';
import { openNewExchange } from '../exchanges/StartDialog';
import { openDialog } from '../kit/Dialog';
import { Menu, MenuOption } from '../kit/Menu';
import { useStore } from '../kit/store';
import { openNewRequest } from '../request/RequestDialog';
import { Account } from '../signin/Account';
import logo from './logo.svg';
import { type Place, usePlaces } from './places';
import { prefer, usePreferences } from './preferences';
import {
  APPLICATIONS_PATH,
  EXCHANGES_PATH,
  INTEGRATIONS_PATH,
  navigate,
  QUEUE_PATH,
  SENDERS_PATH,
} from './routes';
import { THEMES } from './theme';

const LIVE_LABELS = { connecting: 'Connecting', live: 'Live', reconnecting: 'Offline' };

const openPalette = (): void => openDialog(<Palette groups={offeredCommands()} />);
const openShortcuts = (): void => openDialog(<ShortcutList />);

/** Navigation, and the commands that work on every screen. */
export function Rail(): ReactNode {
  const [location] = useLocation();
  const { work, setUp } = usePlaces();
  const places = [...work, ...setUp];
  const { canCreate, seesRequests, seesApplications, seesExchanges } = useSession();
  const { theme } = usePreferences();
  const live = useStore(liveState);

  // The key makes whichever the screen is about.
  const isAmongApplications = !seesRequests || location.startsWith(APPLICATIONS_PATH);
  const isAmongExchanges = [EXCHANGES_PATH, INTEGRATIONS_PATH].some((path) => location.startsWith(path));
  const create: Command = {
    label: 'New request',
    icon: Plus,
    shortcut: isAmongApplications || isAmongExchanges ? undefined : 'n',
    run: openNewRequest,
  };
  const applications: Command[] = [
    {
      label: 'New application',
      icon: Plus,
      shortcut: isAmongApplications ? 'n' : undefined,
      run: openNewApplication,
    },
    {
      label: 'Go to Applications',
      icon: ClipboardList,
      shortcut: 'g',
      run: () => navigate(APPLICATIONS_PATH),
    },
  ];
  const exchanges: Command[] = [
    { label: 'New exchange', icon: Plus, shortcut: isAmongExchanges ? 'n' : undefined, run: openNewExchange },
    { label: 'Go to Exchanges', icon: ArrowLeftRight, shortcut: 'l', run: () => navigate(EXCHANGES_PATH) },
    { label: 'Go to Integrations', icon: Cable, run: () => navigate(INTEGRATIONS_PATH) },
    { label: 'Go to Senders', icon: KeyRound, run: () => navigate(SENDERS_PATH) },
  ];
  useCommands('General', [
    ...(canCreate ? [create] : []),
    ...(seesApplications ? applications : []),
    ...(seesExchanges ? exchanges : []),
    ...places.map(({ path, label, icon, shortcut }) => ({
      icon,
      shortcut,
      label: `Go to ${label}`,
      run: () => navigate(path),
    })),
    { label: 'Find a request or command', shortcut: 'Mod+k', unlisted: true, run: openPalette },
    { label: 'Keyboard shortcuts', icon: Keyboard, shortcut: '?', run: openShortcuts },
    ...THEMES.map(({ id, label, icon }) => ({
      label: `${label} theme`,
      icon,
      run: () => prefer({ theme: id }),
    })),
  ]);

  const current = places.find(({ path }) => `${location}/`.startsWith(`${path}/`))?.path ?? QUEUE_PATH;
  const link = (place: Place): ReactNode => (
    <RailLink key={place.path} {...place} isCurrent={place.path === current} />
  );
  return (
    <nav className="rail" aria-label="Main">
      <img src={logo} alt="Laneway" width={32} height={32} />
      {work.map(link)}
      <RailButton icon={Search} label="Find" onPress={openPalette} />
      <span className="rail-gap" />
      {setUp.map(link)}
      <MenuTrigger>
        <RailButton icon={SunMoon} label="Theme" />
        <Menu placement="right bottom" selectionMode="single" selectedKeys={[theme]}>
          {THEMES.map((each) => (
            <MenuOption key={each.id} {...each} onAction={() => prefer({ theme: each.id })} />
          ))}
        </Menu>
      </MenuTrigger>
      <RailButton icon={Keyboard} label="Shortcuts" onPress={openShortcuts} />
      <Account />
      <span className="rail-live" role="status" aria-label="Connection" data-state={live}>
        {LIVE_LABELS[live]}
      </span>
    </nav>
  );
}

function RailLink({
  path,
  label,
  icon: Icon,
  count,
  tone,
  isCurrent,
}: Place & { isCurrent: boolean }): ReactNode {
  return (
    <a className="rail-item" href={`#${path}`} aria-current={isCurrent ? 'page' : undefined}>
      <Icon aria-hidden />
      {label}
      {count ? (
        <span className="rail-count" data-tone={tone}>
          {count > 99 ? '99+' : count}
        </span>
      ) : null}
    </a>
  );
}

function RailButton({
  icon: Icon,
  label,
  onPress,
}: {
  icon: LucideIcon;
  label: string;
  onPress?: () => void;
}): ReactNode {
  return (
    <Button className="rail-item" onPress={onPress}>
      <Icon aria-hidden />
      {label}
    </Button>
  );
}
