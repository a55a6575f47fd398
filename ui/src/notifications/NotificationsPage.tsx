import { Bell, Calculator, Check, CheckCheck, Clock, FolderSearch, Hourglass } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { refresh } from '../api/queries';
import { type Command, useCommands } from '../commands/registry';
import { PAYMENTS } from '../fees/status';
import type { Look } from '../kit/Badge';
import { Button, IconButton } from '../kit/Button';
import { Choices } from '../kit/Choices';
import { RowList } from '../kit/RowList';
import { Empty, Loaded } from '../kit/states';
import { useLongList } from '../kit/useLongList';
import { PageHeader } from '../shell/PageHeader';
import { navigate, requestPath } from '../shell/routes';
import { useUnreadCount } from './unread';
import './notifications.css';

type Notification = Schema<'Notification'>;

const KINDS: Record<Schema<'NotificationKind'>, Look & { tab?: string }> = {
  due: { tone: 'amber', icon: Clock },
  recordsDue: { tone: 'teal', icon: FolderSearch },
  waiting: { tone: 'grey', icon: Hourglass },
  fee: { tone: 'violet', icon: Calculator, tab: 'fees' },
  paid: { ...PAYMENTS.paid, tab: 'fees' },
  expired: { ...PAYMENTS.expired, tab: 'fees' },
  noLink: { ...PAYMENTS.noLink, tab: 'fees' },
};

const pathOf = ({ requestId, fileId, kind }: Notification): string =>
  requestPath(requestId, fileId, KINDS[kind].tab);

/** Without `ids`, all are marked. */
function markRead(ids?: string[]): Promise<unknown> {
  return api.POST('/api/notifications/read', { body: { ids } }).finally(refresh);
}

export function NotificationsPage(): ReactNode {
  const [shown, setShown] = useState('all');
  const unread = useUnreadCount();
  const list = useLongList(['notifications', shown], async (range, signal) => {
    const query = { ...range, unread: shown === 'unread' };
    return (await body(api.GET('/api/notifications', { params: { query }, signal }))).rows;
  });
  const jobs = useJobs();
  const mark = ({ id, read }: Notification): void =>
    void (read || jobs.start(`read ${id}`, () => markRead([id])));
  const open = (notification: Notification): void => {
    mark(notification);
    navigate(pathOf(notification));
  };

  const markAll: Command = {
    label: 'Mark all as read',
    icon: CheckCheck,
    shortcut: 'a',
    run: () => jobs.start('read all', () => markRead()),
  };
  useCommands('List', unread ? [markAll] : []);
  const commandsOf = (notification: Notification): Command[] => [
    { label: 'Open the request', shortcut: 'Enter', run: () => open(notification) },
    { label: 'Mark as read', icon: Check, shortcut: 'r', run: () => mark(notification) },
  ];

  return (
    <>
      <PageHeader
        title="Notifications"
        count={unread === undefined ? undefined : `${unread.toLocaleString('en-CA')} unread`}
      />
      <div className="page-tools row">
        <Choices
          label="Which notifications"
          choices={[
            { id: 'all', label: 'All' },
            { id: 'unread', label: 'Unread' },
          ]}
          value={shown}
          onChange={setShown}
        />
        <span className="push" />
        <Button
          icon={markAll.icon}
          shortcut={markAll.shortcut}
          isDisabled={!unread}
          isPending={jobs.isBusy('read all')}
          onPress={markAll.run}
        >
          {markAll.label}
        </Button>
      </div>
      <Loaded query={list} what="notifications">
        {(rows) =>
          rows.length === 0 ? (
            <Empty
              icon={Bell}
              title={shown === 'unread' ? 'You have read everything' : 'No notifications yet'}
              text="Due dates, fees and payments of the requests that you hold or watch appear here by themselves."
            />
          ) : (
            <RowList label="Notifications, latest first" rows={rows} more={list.more} commandsOf={commandsOf}>
              {(notification) => <Row notification={notification} onRead={() => mark(notification)} />}
            </RowList>
          )
        }
      </Loaded>
    </>
  );
}

function Row({ notification, onRead }: { notification: Notification; onRead: () => void }): ReactNode {
  const { kind, read, fileNumber, text, at } = notification;
  const { tone, icon: Icon } = KINDS[kind];
  return (
    <div className="notification row" data-unread={!read || undefined}>
      <span className="notification-icon" data-tone={read ? 'grey' : tone}>
        <Icon aria-hidden />
      </span>
      <a href={`#${pathOf(notification)}`} tabIndex={-1} onClick={onRead}>
        {!read && <span className="visually-hidden">Unread: </span>}
        <span className="notification-number">{fileNumber}</span>
        <span className="prose">{text}</span>
      </a>
      <time className="eyebrow numeric" dateTime={at.local}>
        {at.text}
      </time>
      <span className="notification-mark">
        {!read && (
          <IconButton
            small
            label="Mark as read"
            icon={Check}
            shortcut="r"
            excludeFromTabOrder
            onPress={onRead}
          />
        )}
      </span>
    </div>
  );
}
