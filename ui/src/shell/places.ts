import {
  Activity,
  Bell,
  Blocks,
  Cable,
  Inbox,
  type LucideIcon,
  Mails,
  Settings,
  Siren,
  Wallet,
} from 'lucide-react';
import { useSession } from '../api/queries';
import { useAttentionCounts } from '../attention/counts';
import type { Tone } from '../kit/states';
import { useUnreadCount } from '../notifications/unread';
import { useCanOpenSettings } from '../settings/rights';
import { useOversees } from './rights';
import {
  ATTENTION_PATH,
  EVENTS_PATH,
  GATEWAY_PATH,
  NOTIFICATIONS_PATH,
  PAYMENTS_PATH,
  QUEUE_PATH,
  SERVICES_PATH,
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
  const { seesRequests, seesApplications, seesExchanges } = useSession();
  const oversees = useOversees();
  const canOpenSettings = useCanOpenSettings();
  const unread = useUnreadCount(seesRequests);
  const {
    incidents = 0,
    retrying = 0,
    messages = 0,
    journeys = 0,
    exchanges = 0,
  } = useAttentionCounts(oversees).data ?? {};

  const work: Place[] = [{ path: QUEUE_PATH, label: 'Queue', icon: Inbox, shortcut: 'q' }];
  if (seesRequests)
    work.push(
      { path: PAYMENTS_PATH, label: 'Payments', icon: Wallet, shortcut: 'y' },
      { path: EVENTS_PATH, label: 'Events', icon: Activity, shortcut: 'v' },
      { path: NOTIFICATIONS_PATH, label: 'Notifications', icon: Bell, shortcut: 'b', count: unread },
    );
  const setUp: Place[] = [];
  if (seesApplications) setUp.push({ path: SERVICES_PATH, label: 'Services', icon: Blocks, shortcut: 'h' });
  if (seesExchanges) setUp.push({ path: GATEWAY_PATH, label: 'Gateway', icon: Cable });
  if (oversees) {
    work.push({
      path: ATTENTION_PATH,
      label: 'Attention',
      icon: Siren,
      shortcut: 'i',
      count: incidents + retrying + messages + journeys + exchanges,
      tone: incidents + messages + journeys + exchanges > 0 ? 'red' : 'amber',
    });
    setUp.push({ path: TEMPLATES_PATH, label: 'Templates', icon: Mails });
  }
  if (canOpenSettings) setUp.push({ path: SETTINGS_PATH, label: 'Settings', icon: Settings, shortcut: ',' });
  return { work, setUp };
}
