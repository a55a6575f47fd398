import { useQuery } from '@tanstack/react-query';
import { Ban, KeyRound, Pencil, Plus, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, body, type Schema } from '../api/client';
import { useCommands } from '../commands/registry';
import { CommandButtons, type Offer } from '../kit/CommandButtons';
import { openDialog } from '../kit/Dialog';
import { RowList } from '../kit/RowList';
import { Empty, Loaded } from '../kit/states';
import { counted } from '../kit/words';
import { useAdministers } from '../shell/rights';
import { SENDERS_PATH } from '../shell/routes';
import { GatewayHeader, InUse } from './frame';
import { confirmRenewal, confirmRevoking, GRANTS, SenderDialog } from './senderDialogs';
import '../services/services.css';

type Sender = Schema<'Sender'>;

const ADD: Offer = {
  label: 'New sender',
  icon: Plus,
  shortcut: 'n',
  run: () => openDialog(<SenderDialog />),
};

function changesTo(sender: Sender): Offer[] {
  const revoke: Offer = {
    label: 'Revoke this sender',
    verb: 'Revoke',
    icon: Ban,
    shortcut: 'x',
    run: () => confirmRevoking(sender),
  };
  return [
    {
      label: 'Change its rights',
      verb: 'Rights',
      icon: Pencil,
      shortcut: 'e',
      run: () => openDialog(<SenderDialog sender={sender} />),
    },
    {
      label: 'Renew its secret',
      verb: 'Renew',
      icon: RefreshCw,
      shortcut: 'r',
      run: () => confirmRenewal(sender),
    },
    ...(sender.isRevoked ? [] : [revoke]),
  ];
}

export function SendersPage(): ReactNode {
  const query = useQuery({
    queryKey: ['senders'],
    queryFn: ({ signal }) => body(api.GET('/senders', { signal })),
  });
  const administers = useAdministers();
  const offersOf = administers ? changesTo : (): Offer[] => [];
  const offers = administers ? [ADD] : [];
  useCommands('Senders', offers);
  return (
    <>
      <GatewayHeader
        path={SENDERS_PATH}
        count={query.data && counted(query.data.length, 'sender')}
        offers={offers}
      />
      <div className="service-list">
        <Loaded query={query} what="the senders">
          {(senders) =>
            senders.length === 0 ? (
              <Empty
                icon={KeyRound}
                title="No senders yet"
                text="Each system that notifies or starts exchanges is a sender, with a secret of its own."
              />
            ) : (
              <RowList
                label="Senders"
                rows={senders.map((each) => ({ ...each, id: each.name }))}
                more={undefined}
                commandsOf={offersOf}
              >
                {(sender) => (
                  <>
                    <span className="service-icon" data-tone="grey">
                      <KeyRound aria-hidden />
                    </span>
                    <div className="file-figure service-name">
                      <strong className="truncate">{sender.name}</strong>
                      <span className="eyebrow truncate">
                        {sender.changedBy} · {sender.changed.text}
                      </span>
                    </div>
                    <span className="gateway-standing">
                      <InUse isOn={!sender.isRevoked} on="Active" off="Revoked" />
                    </span>
                    <div className="row-text">
                      <p className="soft">
                        {GRANTS.filter(({ id }) => sender.grants.includes(id))
                          .map(({ label }) => label)
                          .join(' · ') || 'No grants'}
                      </p>
                      <p className="eyebrow prose">
                        {sender.integrations.length > 0
                          ? `Only for ${sender.integrations.join(', ')}`
                          : 'For every integration'}
                      </p>
                    </div>
                    <CommandButtons small offers={offersOf(sender)} />
                  </>
                )}
              </RowList>
            )
          }
        </Loaded>
      </div>
    </>
  );
}
