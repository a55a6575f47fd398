import { type ReactNode, useState } from 'react';
import { ApiError, type Schema } from '../api/client';
import { useIntegrations } from '../integrations/queries';
import { Segments, TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { counted } from '../kit/words';
import { CHILD_STATE, ChildState } from './ChildState';
import { resume, subtitleOf, type Target } from './commands';
import { type Pair, PairsField, typed, valuesOf } from './PairsField';
import { NO_PAYLOAD, PayloadField, payloadOf } from './PayloadField';
import './exchanges.css';

const CUSTOM = 'custom';
const ANSWERS = [
  { id: 'Success', label: 'Success', detail: 'The exchange goes on to its next step.' },
  {
    id: 'Failure',
    label: 'Failure',
    detail: 'The exchange fails, unless its step is set to go on after a failure.',
  },
  {
    id: CUSTOM,
    label: 'Custom payload',
    detail: 'The step’s extractor reads it. Without one, it becomes the step’s output as it is.',
  },
];

/** Gives the notification that the other system should have sent. */
export function ResumeDialog(target: Target): ReactNode {
  const only = target.rows.length === 1 ? target.rows[0] : undefined;
  const [answer, setAnswer] = useState('Success');
  const [workId, setWorkId] = useState('');
  const [pairs, setPairs] = useState<Pair[]>([]);
  const [childState, setChildState] = useState<string | null>(null);
  const [payload, setPayload] = useState(NO_PAYLOAD);
  const [reason, setReason] = useState('');
  const standIn = answer === 'Success' ? only?.exchange.applicationId : undefined;
  const integrations = useIntegrations().data;
  // A stand-in's last wait fails on a Success that gives no state.
  const owing = target.rows.filter(({ exchange, standing }) => {
    const steps = integrations?.find(({ code }) => code === exchange.integration)?.steps;
    return (
      answer === 'Success' &&
      exchange.applicationId &&
      steps?.findLast(({ waits }) => waits)?.name === standing.step
    );
  });

  const notification = async (): Promise<Schema<'ResumeExchange'>> => {
    if (answer === CUSTOM) return { payload: await payloadOf(payload) };
    const fields = {
      ...(standIn && childState && { [CHILD_STATE]: childState }),
      ...valuesOf(pairs, 'fields', typed),
    };
    if (owing.length > 0 && !fields[CHILD_STATE])
      throw standIn
        ? new ApiError('Choose a state.', 422, CHILD_STATE)
        : new ApiError(
            `A journey’s application needs its new state. Resume ${counted(owing.length, 'such exchange')} singly, or add the field ${CHILD_STATE}.`,
            422,
          );
    return { status: answer, workId: workId.trim() || undefined, fields };
  };
  const submit = async (): Promise<void> => {
    // In bulk the host would refuse each one, after the dialog had closed.
    if (!reason.trim()) throw new ApiError('Give a reason.', 422, 'reason');
    await resume(target, { ...(await notification()), reason });
  };

  return (
    <FormDialog
      title="Resume by hand"
      subtitle={subtitleOf(target)}
      submitLabel="Resume"
      hasUnsavedWork={pairs.length > 0 || payload.text !== ''}
      onSubmit={submit}
    >
      <Segments
        label={`What ${only?.standing.system ?? 'the other system'} reports`}
        name="status"
        hint={ANSWERS.find(({ id }) => id === answer)?.detail}
        choices={ANSWERS}
        value={answer}
        onChange={setAnswer}
      />
      {answer === CUSTOM ? (
        <PayloadField value={payload} onChange={setPayload} />
      ) : (
        <>
          {standIn && (
            <ChildState
              applicationId={standIn}
              isRequired={owing.length > 0}
              value={childState}
              onChange={setChildState}
            />
          )}
          {only && (
            <TextField
              label="Work id"
              name="workId"
              hint="Optional. The other system’s own reference."
              value={workId}
              onChange={setWorkId}
            />
          )}
          <PairsField
            noun="field"
            name="fields"
            hint={
              only?.standing.hasExtractor
                ? 'The extractor is not run, so give any fields that later steps need.'
                : undefined
            }
            pairs={pairs}
            onChange={setPairs}
          />
        </>
      )}
      <TextField
        label="Reason"
        name="reason"
        rows={2}
        isRequired
        autoFocus
        value={reason}
        onChange={setReason}
      />
      {only?.exchange.correlationId && (
        <p className="eyebrow">
          Ends the wait <span className="code-word">{only.exchange.correlationId}</span>
        </p>
      )}
    </FormDialog>
  );
}
