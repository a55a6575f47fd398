import { ChevronDown, Clock, FastForward, RotateCcw, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuTrigger } from 'react-aria-components';
import { actingAs, api, body, type Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { refresh, useSession } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { openDialog } from '../kit/Dialog';
import { FormDialog } from '../kit/FormDialog';
import { Menu, MenuGroup, MenuOption } from '../kit/Menu';
import { useStore } from '../kit/store';
import { announce } from '../kit/toast';
import { navigate, QUEUE_PATH } from '../shell/routes';
import { switchRole } from './role';
import './demo.css';

const CLOCK_STEPS: { label: string; by: Schema<'MoveClock'> }[] = [
  { label: '1 hour', by: { hours: 1 } },
  { label: '1 business day', by: { businessDays: 1 } },
  { label: '5 business days', by: { businessDays: 5 } },
  { label: '10 business days', by: { businessDays: 10 } },
  { label: '30 business days', by: { businessDays: 30 } },
];

const ADMINISTRATOR = { id: '', name: 'Local user', title: 'Administrator, with every right' };

async function moveClock(by: Schema<'MoveClock'>): Promise<void> {
  const { now } = await body(api.POST('/api/demo/clock', { body: by })).finally(refresh);
  announce(`It is now ${now.text}.`);
}

async function reset(): Promise<void> {
  await body(api.POST('/api/demo/reset'));
  navigate(QUEUE_PATH);
  await refresh();
  announce('The demo is back at its start.');
}

function confirmReset(): void {
  openDialog(
    <FormDialog title="Reset the demo?" submitLabel="Reset demo" isDestructive onSubmit={reset}>
      <p className="soft">
        Every request, note and attachment in the demo is erased, and the sample requests are made again. This
        takes a few seconds and cannot be undone.
      </p>
    </FormDialog>,
  );
}

export function DemoBar(): ReactNode {
  const { me, now, demoPeople } = useSession();
  const role = useStore(actingAs);
  const jobs = useJobs();
  const people = [ADMINISTRATOR, ...demoPeople];
  const sides = {
    'Information Access Operations': [
      ADMINISTRATOR,
      ...demoPeople.filter((person) => person.role !== 'ministry' && person.role !== 'officer'),
    ],
    Ministries: demoPeople.filter((person) => person.role === 'ministry'),
    'Service officers': demoPeople.filter((person) => person.role === 'officer'),
  };
  const become = (id: string): void => void switchRole(id || null);
  const advance = (by: Schema<'MoveClock'>): void => jobs.start('clock', () => moveClock(by));

  useCommands('Demo', [
    ...people.map(({ id, name, title }) => ({
      label: `Work as ${name} (${title})`,
      icon: UserRound,
      run: () => become(id),
    })),
    ...CLOCK_STEPS.map(({ label, by }) => ({
      label: `Move the clock by ${label}`,
      icon: FastForward,
      run: () => advance(by),
    })),
    { label: 'Reset the demo', icon: RotateCcw, run: confirmReset },
  ]);

  return (
    <section className="demo-bar row" aria-label="Demo">
      <strong className="demo-mark">Demo</strong>
      <span className="soft truncate">Every person and request here is fictional.</span>
      <span className="push" />
      <MenuTrigger>
        <Button variant="quiet" small icon={UserRound}>
          <span className="visually-hidden">Switch role: </span>
          <strong>{me.name}</strong>
          {me.title !== me.name && me.title}
          <ChevronDown aria-hidden />
        </Button>
        <Menu
          className="options roles"
          placement="bottom end"
          selectionMode="single"
          selectedKeys={[`as ${role ?? ''}`]}
        >
          {Object.entries(sides).map(([side, members]) => (
            <MenuGroup key={side} title={side}>
              {members.map(({ id, name, title }) => (
                <MenuOption
                  key={id}
                  id={`as ${id}`}
                  label={name}
                  detail={title}
                  onAction={() => become(id)}
                />
              ))}
            </MenuGroup>
          ))}
        </Menu>
      </MenuTrigger>
      <MenuTrigger>
        <Button variant="quiet" small icon={Clock} isPending={jobs.isBusy('clock')}>
          <span className="visually-hidden">Move clock: </span>
          <span className="numeric">{now.text}</span>
          <ChevronDown aria-hidden />
        </Button>
        <Menu placement="bottom end">
          <MenuGroup title="Move the clock forward by">
            {CLOCK_STEPS.map(({ label, by }) => (
              <MenuOption key={label} label={label} onAction={() => advance(by)} />
            ))}
          </MenuGroup>
        </Menu>
      </MenuTrigger>
      <Button variant="quiet" small icon={RotateCcw} onPress={confirmReset}>
        Reset
      </Button>
    </section>
  );
}
