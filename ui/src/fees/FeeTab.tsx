import { MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { Loaded } from '../kit/states';
import { dollars } from '../kit/words';
import { FeeActions } from './FeeActions';
import { useFee } from './queries';
import { Expiry, FeeBadge, PaymentBadge, PaymentLink } from './status';
import './fees.css';

/** One file's fee form and payments. */
export function FeeTab({ file }: { file: Schema<'FileView'> }): ReactNode {
  return (
    <Loaded query={useFee(file.id)} what="the fee">
      {(fee) => (
        <div className="records stack fee">
          <div className="row wrap">
            <h2>Fee for {file.number}</h2>
            <span role="status" aria-label="Fee status">
              <FeeBadge {...fee} />
            </span>
            <div className="row wrap push" role="group" aria-label="Fee actions">
              <FeeActions actions={fee.actions} fileNumber={file.number} />
            </div>
          </div>
          {fee.question && (
            <p className="notice prose" data-tone="amber">
              <MessageCircleQuestion aria-hidden />
              <span>
                <strong>IAO asks:</strong> {fee.question}
              </span>
            </p>
          )}
          {fee.lines.length === 0 && fee.payments.length === 0 && (
            <p className="records-empty">{fee.summary}</p>
          )}
          {fee.payments.length > 0 && (
            <ol className="payments" aria-label="Payments, latest first">
              {fee.payments.map((payment) => (
                <Payment key={payment.id} payment={payment} />
              ))}
            </ol>
          )}
          {fee.lines.length > 0 && (
            <div className="fee-form">
              <Lines lines={fee.lines} />
              <dl className="fee-totals" aria-label="Totals">
                {fee.totals.map(({ label, value }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd className="numeric">{value}</dd>
                  </div>
                ))}
              </dl>
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Lines({ lines }: { lines: Schema<'FeeLine'>[] }): ReactNode {
  const hasActuals = lines.some(({ actual }) => actual);
  const charge = (each: Schema<'Charge'> | null | undefined): ReactNode => (
    <>
      <td className="faint numeric">{each?.quantity}</td>
      <td className="numeric">{each && dollars(each.amount)}</td>
    </>
  );
  return (
    <table className="fee-lines" aria-label="Fee form">
      <thead>
        <tr>
          <th scope="col">Work</th>
          <th scope="colgroup" colSpan={2}>
            Estimate
          </th>
          {hasActuals && (
            <th scope="colgroup" colSpan={2}>
              Actual
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {lines.map(({ label, rate, estimate, actual }) => (
          <tr key={label}>
            <th scope="row">
              {label} <span className="fee-rate">{rate}</span>
            </th>
            {charge(estimate)}
            {hasActuals && charge(actual)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Payment({ payment }: { payment: Schema<'PaymentView'> }): ReactNode {
  const { purpose, amount, received, started, ended, expires, link, note } = payment;
  const facts = [
    `Started ${started.text}`,
    ended ? `Ended ${ended.text}` : expires && `Pay by ${expires.text}`,
    received && `${dollars(received)} received`,
    payment.offline && 'Offline',
  ];
  return (
    <li className="row">
      <div className="row-text">
        <div className="row wrap">
          <strong>
            {purpose}
            {amount && ` of ${dollars(amount)}`}
          </strong>
          <PaymentBadge {...payment} />
          <Expiry payment={payment} unit="business day" />
        </div>
        {note && <p className="prose soft">{note}</p>}
        <p className="eyebrow">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {link && <PaymentLink link={link} />}
      <FeeActions small actions={payment.actions} fileNumber={payment.fileNumber} />
    </li>
  );
}
