/** What was sent or received. It is only ever shown as text, or saved. */
import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { download } from '../api/download';
import { useJobs } from '../api/perform';
import { Button } from '../kit/Button';
import { Code } from '../kit/Code';
import { Loaded } from '../kit/states';
import { fileSize } from '../kit/words';
import './exchanges.css';

type Preview = Schema<'PayloadPreview'>;

export function PayloadText({
  preview: { mediaType, size, text, isCut },
  children,
}: {
  preview: Preview;
  children?: ReactNode;
}): ReactNode {
  const facts = [
    mediaType,
    fileSize(size),
    text == null ? 'Not text' : isCut && 'Only its beginning is shown',
  ];
  return (
    <div>
      {text && <Code value={text} />}
      <div className="row payload-facts">
        <span className="eyebrow truncate">{facts.filter(Boolean).join(' · ')}</span>
        <span className="push" />
        {children}
      </div>
    </div>
  );
}

interface Props {
  exchange: Pick<Schema<'ExchangeSummary'>, 'id' | 'number'>;
  payload: number;
  /** More buttons. */
  actions?: (preview: Preview) => ReactNode;
}

/** It is fetched once it is unfolded. */
export function PayloadView({ label, ...props }: Props & { label: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="payload" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{label}</summary>
      {isOpen && <Stored {...props} />}
    </details>
  );
}

function Stored({ exchange: { id, number }, payload, actions }: Props): ReactNode {
  const jobs = useJobs();
  const path = `/exchanges/${id}/payloads/${payload}`;
  const query = useQuery({
    queryKey: ['payload', id, payload],
    queryFn: ({ signal }) =>
      body(api.GET('/api/exchanges/{id}/payloads/{payload}', { params: { path: { id, payload } }, signal })),
    staleTime: 'static',
    gcTime: 0,
  });
  // The sender chooses the media type, so only harmless ones decide the name's ending.
  const nameOf = ({ mediaType, text }: Preview): string =>
    `${number}-payload-${payload}.${/[/+](json|xml|csv|pdf|zip)\b/.exec(mediaType)?.[1] ?? (text == null ? 'bin' : 'txt')}`;
  return (
    <Loaded query={query} what="the payload">
      {(preview) => (
        <PayloadText preview={preview}>
          {actions?.(preview)}
          <Button
            small
            variant="quiet"
            icon={Download}
            isPending={jobs.isBusy(path)}
            onPress={() => jobs.start(path, () => download(path, nameOf(preview)))}
          >
            Download
          </Button>
        </PayloadText>
      )}
    </Loaded>
  );
}
