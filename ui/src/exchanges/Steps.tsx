import { CircleCheck, CircleDashed, CircleSlash, CircleX, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { openTrial } from '../integrations/ExtractorTrial';
import { useIntegrations } from '../integrations/queries';
import { Badge, type Look } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Code } from '../kit/Code';
import { counted } from '../kit/words';
import { PayloadView } from './PayloadView';
import { STATUSES } from './status';

type Exchange = Schema<'Exchange'>;
type Step = Schema<'ExchangeStep'>;

const LOOKS: Record<Schema<'StepStatus'>, Look & { label: string }> = {
  Initial: { label: 'Not started', tone: 'grey', icon: CircleDashed },
  Done: { label: 'Done', tone: 'green', icon: CircleCheck },
  Failed: { label: 'Failed', tone: 'red', icon: CircleX },
  Skipped: { label: 'Skipped', tone: 'grey', icon: CircleSlash },
};

/** Each of the integration's steps with its parts: the call, the wait, the check and the files. */
export function Steps({ exchange }: { exchange: Exchange }): ReactNode {
  const { steps, status, correlationId } = exchange;
  // The host calls a step Initial until it ends, so the one that the exchange stands at takes the exchange's status.
  const current =
    steps.find((step) => correlationId && step.correlationId === correlationId) ??
    steps.find((step) => step.status === 'Initial' || step.status === 'Failed');
  return (
    <ol className="records steps" aria-label="Steps">
      {steps.map((step, index) => {
        const isFirstPart = steps[index - 1]?.code !== step.code;
        const facts = [isFirstPart && step.system, step.attempts > 1 && counted(step.attempts, 'attempt')];
        return (
          <li
            key={index}
            data-first={isFirstPart || undefined}
            aria-current={step === current ? 'step' : undefined}
          >
            <span>
              <Badge
                {...(step === current && step.status === 'Initial' ? STATUSES[status] : LOOKS[step.status])}
              />
            </span>
            <div className="history-meta">
              <span className="step-label">{step.label}</span>
              {facts.some(Boolean) && <span>{facts.filter(Boolean).join(' · ')}</span>}
              {!exchange.erased && <Received exchange={exchange} step={step} />}
              <Output exchange={exchange} step={step} />
            </div>
          </li>
        );
      })}
    </ol>
  );
}

function Received({
  exchange,
  step: { notification, status, code },
}: {
  exchange: Exchange;
  step: Step;
}): ReactNode {
  const integration = useIntegrations().data?.find((each) => each.code === exchange.integration);
  const step = integration?.steps.find((each) => each.code === code && each.extractor);
  if (!notification) return null;
  return (
    <PayloadView
      label={`${status === 'Initial' ? 'Late notification' : 'Notification'} from ${notification.sender}`}
      exchange={exchange}
      payload={notification.payload}
      actions={({ mediaType, text, isCut }) =>
        step &&
        notification.custom &&
        text != null &&
        !isCut && (
          <Button
            small
            variant="quiet"
            icon={FlaskConical}
            onPress={() =>
              openTrial({ step, sample: { mediaType, text, file: null }, properties: exchange.properties })
            }
          >
            Try the extractor on it
          </Button>
        )
      }
    />
  );
}

function Output({
  exchange,
  step: { output, outputPayload, notification },
}: {
  exchange: Exchange;
  step: Step;
}): ReactNode {
  if (outputPayload == null || outputPayload === notification?.payload) return null;
  if (output == null) return <PayloadView label="Output" exchange={exchange} payload={outputPayload} />;
  return (
    <details>
      <summary>Output</summary>
      <Code value={output} />
    </details>
  );
}
