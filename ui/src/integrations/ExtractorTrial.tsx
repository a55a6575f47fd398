import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { type Pair, PairsField, valuesOf } from '../exchanges/PairsField';
import { type Entered, NO_PAYLOAD, PayloadField, payloadOf } from '../exchanges/PayloadField';
import { Code } from '../kit/Code';
import { Dialog, openDialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import type { JsonObject } from '../kit/json';
import { Problem } from '../kit/states';
import { useSettled } from '../kit/useSettled';
import './integrations.css';

const TYPING_MS = 300;
const FIRST_EXTRACTOR = "return { status: 'Success', fields: { length: body.length } };";

interface Props {
  /** The step whose extractor it starts from. */
  step?: Schema<'IntegrationStep'>;
  sample?: Entered;
  properties?: JsonObject;
}

export function openTrial(props: Props = {}): void {
  openDialog(<ExtractorTrial {...props} />);
}

function ExtractorTrial({ step, sample = NO_PAYLOAD, properties }: Props): ReactNode {
  const [trial, setTrial] = useState({
    extractor: step?.extractor ?? FIRST_EXTRACTOR,
    payload: sample,
    headers: [] as Pair[],
  });
  const { extractor, payload, headers } = useSettled(trial, TYPING_MS);
  const hasSample = payload.text !== '' || payload.file !== null;
  const { data, error } = useQuery({
    queryKey: ['trial', extractor, payload, payload.file?.name, payload.file?.lastModified, headers],
    async queryFn({ signal }) {
      const given = {
        extractor,
        properties,
        payload: await payloadOf(payload),
        headers: valuesOf(headers, 'headers', String),
      };
      return body(api.POST('/api/extractor-trials', { body: given, signal }));
    },
    enabled: hasSample,
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });
  const problem = error?.message ?? data?.error;

  return (
    <Dialog
      title="Try an extractor"
      subtitle={`${step ? `Starting from that of “${step.name}”. ` : ''}It runs as you type, and nothing is kept.`}
      wide
      isDismissable={false}
    >
      <div className="dialog-body stack">
        <div className="code-field">
          <TextField
            label="Extractor"
            rows={7}
            spellCheck="false"
            hint="JavaScript that reads body, base64, form, mediaType, headers and properties, with parseXml and parseCsv. It returns status, and perhaps workId, fields and links."
            value={trial.extractor}
            onChange={(text) => setTrial({ ...trial, extractor: text })}
          />
        </div>
        <div className="field-pair">
          <div className="stack">
            <PayloadField value={trial.payload} onChange={(next) => setTrial({ ...trial, payload: next })} />
            <PairsField
              noun="header"
              name="headers"
              isText
              pairs={trial.headers}
              onChange={(next) => setTrial({ ...trial, headers: next })}
            />
          </div>
          <section className="field trial-result" aria-label="Result" aria-live="polite">
            <h3 className="field-label">Result</h3>
            {!hasSample ? (
              <p className="faint">Type a sample payload, or choose a file.</p>
            ) : problem ? (
              <Problem>{problem}</Problem>
            ) : (
              data && <Code value={data.result} />
            )}
            {hasSample && data && data.log.length > 0 && (
              <>
                <h3 className="field-label">Log</h3>
                <Code value={data.log.join('\n')} />
              </>
            )}
          </section>
        </div>
      </div>
    </Dialog>
  );
}
