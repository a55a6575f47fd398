/** Resuming and recovering, of one exchange or of many. */
import { api, body, type Schema } from '../api/client';
import { refresh } from '../api/queries';
import type { Report } from '../attention/Outcomes';
import { announce } from '../kit/toast';
import { counted } from '../kit/words';
import { nameOf, type Row } from './status';

export interface Target {
  /** As they were on screen when they were chosen. */
  rows: Row[];
  /** Makes it a bulk action, in which one refusal stops no other. */
  onReport?: (report: Report) => void;
}

export function subtitleOf({ rows }: Target): string {
  const [only] = rows;
  return only && rows.length === 1
    ? nameOf(only)
    : `${counted(rows.length, 'exchange')}, all in the same way`;
}

/** A row that the host was not asked about has `unasked` as its failure. */
function outcomesOf(rows: Row[], answers: Schema<'BulkOutcome'>[], unasked?: string): Report['outcomes'] {
  const byId = new Map(answers.map((answer) => [answer.id, answer]));
  return rows.map((row) => ({
    name: nameOf(row),
    ...(byId.get(row.exchange.id) ?? { id: row.exchange.id, failure: unasked }),
  }));
}

/** The correlation ids that were on screen go with it, so that a wait which nobody has seen is never ended. */
export async function resume({ rows, onReport }: Target, given: Schema<'ResumeExchange'>): Promise<void> {
  const exchanges = rows.map(({ exchange: { id, correlationId } }) => ({ id, correlationId }));
  if (onReport) {
    const answers = await body(api.POST('/exchanges/resume', { body: { exchanges, with: given } })).finally(
      refresh,
    );
    return onReport({
      action: 'resume',
      noun: 'exchange',
      done: 'resumed',
      outcomes: outcomesOf(rows, answers),
    });
  }
  for (const {
    exchange: { id, number, correlationId },
  } of rows) {
    await api
      .POST('/exchanges/{id}/resume', { params: { path: { id } }, body: { ...given, correlationId } })
      .finally(refresh);
    announce(`${number} was resumed.`);
  }
}

export async function recover(
  { rows, onReport }: Target,
  given: { mode: Schema<'RecoveryMode'>; reason: string },
): Promise<void> {
  const fitting = rows
    .map(({ exchange }) => exchange)
    .filter(({ recoveryModes }) => recoveryModes.includes(given.mode));
  if (onReport) {
    const exchanges = fitting.map(({ id }) => ({ id }));
    const answers = await body(api.POST('/exchanges/recover', { body: { exchanges, with: given } })).finally(
      refresh,
    );
    const outcomes = outcomesOf(rows, answers, 'That way does not fit it, so it was left as it is.');
    return onReport({ action: 'recovery', noun: 'exchange', done: 'restarted', outcomes });
  }
  for (const { id, number } of fitting) {
    await api.POST('/exchanges/{id}/recover', { params: { path: { id } }, body: given }).finally(refresh);
    announce(`${number} was restarted.`);
  }
}
