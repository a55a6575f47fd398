/** What the screens of integrations and senders share. */
import { Ban, CircleCheck, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../api/queries';
import { switchRole } from '../demo/role';
import { Listener } from '../exchanges/Listener';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { CommandButtons, type Offer } from '../kit/CommandButtons';
import { PageHeader } from '../shell/PageHeader';
import { PageTabs } from '../shell/PageTabs';
import { useAdministers } from '../shell/rights';
import { INTEGRATIONS_PATH, SENDERS_PATH } from '../shell/routes';
import './integrations.css';

const TABS = [
  { label: 'Integrations', path: INTEGRATIONS_PATH },
  { label: 'Senders', path: SENDERS_PATH },
];

export function GatewayHeader({
  path,
  count,
  offers,
}: {
  path: string;
  count: string | undefined;
  offers: Offer[];
}): ReactNode {
  return (
    <>
      <div className="gateway-header">
        <PageHeader
          title="Gateway"
          tabs={<PageTabs label="Gateway" tabs={TABS} current={path} />}
          count={count}
        >
          <span className="push" />
          <div className="row">
            <Listener />
            <CommandButtons offers={offers} />
          </div>
        </PageHeader>
      </div>
      <ReadOnly />
    </>
  );
}

/** Tells a supervisor why there is nothing to change. */
export function ReadOnly(): ReactNode {
  const { demo } = useSession();
  if (useAdministers()) return null;
  return (
    <div className="notice read-only" data-tone="grey" role="note">
      <Lock aria-hidden />
      <span>
        Only an administrator can change integrations, secrets and senders, because they decide where data is
        sent.
      </span>
      {demo && (
        <Button small onPress={() => void switchRole(null)}>
          Work as the administrator
        </Button>
      )}
    </div>
  );
}

/** `off` is the word for one that is not in use. */
export function InUse({ isOn, on, off }: { isOn: boolean; on: string; off: string }): ReactNode {
  return isOn ? (
    <Badge tone="green" icon={CircleCheck} label={on} />
  ) : (
    <Badge tone="grey" icon={Ban} label={off} />
  );
}
