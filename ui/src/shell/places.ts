import { Activity, Bell, Inbox, type LucideIcon, Mails, Settings, Siren, Wallet } from 'lucide-react';
import { useSession } from '../api/queries';
import { useAttentionCounts } from '../attention/counts';
import type { Tone } from '../kit/states';
import { useUnreadCount } from '../notifications/unread';
import { useCanOpenSettings } from '../settings/rights';
import {
  ATTENTION_PATH,
  EVENTS_PATH,
  NOTIFICATIONS_PATH,
  PAYMENTS_PATH,
  QUEUE_PATH,
  SETTINGS_PATH,
  TEMPLATES_PATH,
} from './routes';

export interface Place {
  path: string;
  label: string;
  icon: LucideIcon;
  shortcut?: string;
  /** How many things wait there. */
  count?: number;
  tone?: Tone;
}

/** The screens that this person can go to: those for daily work, and those that set the office up. */
export function usePlaces(): { work: Place[]; setUp: Place[] } {
  const { role } = useSession().me;
  const oversees = role === 'administrator' || role === 'supervisor';
  const canOpenSettings = useCanOpenSettings();
  const unread = useUnreadCount();
  const { incidents = 0, retrying = 0, messages = 0 } = useAttentionCounts(oversees).data ?? {};

  const work: Place[] = [
    { path: QUEUE_PATH, label: 'Queue', icon: Inbox, shortcut: 'q' },
    { path: PAYMENTS_PATH, label: 'Payments', icon: Wallet, shortcut: 'y' },
    { path: EVENTS_PATH, label: 'Events', icon: Activity, shortcut: 'v' },
    { path: NOTIFICATIONS_PATH, label: 'Notifications', icon: Bell, shortcut: 'b', count: unread },
  ];
  const setUp: Place[] = [];
  if (oversees) {
    work.push({
      path: ATTENTION_PATH,
      label: 'Attention',
      icon: Siren,
      shortcut: 'i',
      count: incidents + retrying + messages,
      tone: incidents + messages > 0 ? 'red' : 'amber',
    });
    setUp.push({ path: TEMPLATES_PATH, label: 'Templates', icon: Mails });
  }
  if (canOpenSettings) setUp.push({ path: SETTINGS_PATH, label: 'Settings', icon: Settings, shortcut: ',' });
  return { work, setUp };
}
