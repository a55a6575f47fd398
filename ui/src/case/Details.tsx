import { EyeOff, Import } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { FactList } from '../kit/FactList';
import { capitalised } from '../kit/words';
import { Unknown } from '../request/status';
import { StaysHere } from './Mirror';

/** What was asked for, and by whom. */
export function Details({ request }: { request: Schema<'RequestPage'> }): ReactNode {
  const { form, recordsFrom, recordsTo, watchers } = request;
  const { applicant } = form;
  const unknown = request.adopted ? <Unknown /> : null;
  return (
    <aside className="case-details" aria-label="Request details" tabIndex={0}>
      {request.adopted && !request.mirror && (
        <p className="notice" data-tone="blue">
          <Import aria-hidden />
          This request came from another system
          {request.sourceId && `, where it is number ${request.sourceId}`}. What that system did not send is
          shown as unknown.
        </p>
      )}
      <section className="stack">
        <h2>Request</h2>
        <p className="prose">
          {form.description ?? <span className="faint">The description is unknown.</span>}
        </p>
        <FactList
          facts={{
            Type: form.requestType ? capitalised(form.requestType) : unknown,
            Category: form.category ?? unknown,
            'Records from': recordsFrom?.text,
            'Records to': recordsTo?.text,
            Received: request.receivedAt?.text ?? unknown,
            'Received by': form.receivedMode,
            Ministries: !request.opened && form.ministries?.join(', '),
            'Subject code': form.subjectCode,
            'OIPC number': form.oipcNumber,
          }}
        />
      </section>
      <section className="stack">
        <h2>Applicant</h2>
        {request.applicantWithheld ? (
          <p className="notice" data-tone="grey">
            <EyeOff aria-hidden />
            The applicant’s identity is withheld from you.
          </p>
        ) : (
          <FactList
            facts={{
              Name: request.applicantName ?? unknown ?? 'None',
              Organization: applicant?.organization !== request.applicantName && applicant?.organization,
              'On behalf of': applicant?.onBehalfOf,
              Email: applicant?.email && <Email address={applicant.email} />,
              Phone: applicant?.phone,
              Address: applicant?.address,
            }}
          />
        )}
      </section>
      {watchers.length > 0 && (
        <section className="stack">
          <h2>Watched by</h2>
          <p className="prose">{watchers.join('\n')}</p>
          <StaysHere request={request} what="Watchers" />
        </section>
      )}
    </aside>
  );
}

/** Breaks before the @ when it is too long for one line. */
function Email({ address }: { address: string }): ReactNode {
  const [name, ...rest] = address.split(/(?=@)/);
  return (
    <>
      {name}
      <wbr />
      {rest.join('')}
    </>
  );
}
