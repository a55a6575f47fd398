import { ChevronRight, Clock, Download, MailCheck, MailWarning, MailX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { Badge, type Look } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/states';
import { partsOf } from '../kit/words';
import { platform } from '../platform';
import { useLetters } from './queries';
import './letters.css';

const STATUSES: Record<Schema<'LetterStatus'>, Look & { label: string }> = {
  sent: { label: 'Sent', tone: 'green', icon: MailCheck },
  notSent: { label: 'Not sent', tone: 'amber', icon: MailWarning },
  sending: { label: 'Sending', tone: 'blue', icon: Clock },
  failed: { label: 'Failed', tone: 'red', icon: MailX },
};

/** The request's correspondence log. */
export function Letters({ request }: { request: Schema<'RequestPage'> }): ReactNode {
  return (
    <Loaded query={useLetters(request.id)} what="the letters">
      {(letters) =>
        letters.length === 0 ? (
          <p className="records-empty">
            {request.mirror
              ? 'RMA writes and keeps this request’s letters. The swimlane shows when each was asked for.'
              : 'No letters yet. Fee letters and receipts appear here as they are written.'}
          </p>
        ) : (
          <ol className="letters" aria-label="Letters, latest first">
            {letters.map((letter, index) => (
              <li key={letter.id}>
                <Letter letter={letter} isOpen={index === 0} />
              </li>
            ))}
          </ol>
        )
      }
    </Loaded>
  );
}

function save({ subject, body, fileNumber, at }: Schema<'Letter'>): Promise<void> {
  const text = new Blob([`${subject}\n\n${body}\n`], { type: 'text/plain' });
  return platform.saveFile(`Letter ${fileNumber} ${partsOf(at).day}.txt`, text);
}

function Letter({ letter, isOpen }: { letter: Schema<'Letter'>; isOpen: boolean }): ReactNode {
  const jobs = useJobs();
  const look = STATUSES[letter.status];
  return (
    <details open={isOpen}>
      <summary>
        <ChevronRight aria-hidden className="faint" />
        <span className="row-text">
          <strong>{letter.subject}</strong>
          <span className="eyebrow">
            {[letter.at.text, letter.fileNumber, letter.to && `To ${letter.to}`].filter(Boolean).join(' · ')}
          </span>
          <span className={letter.status === 'sent' ? 'soft' : 'toned'} data-tone={look.tone}>
            {letter.statusText}
          </span>
        </span>
        <Badge {...look} />
      </summary>
      <div className="letter-open">
        <p className="letter prose">{withPayLinks(letter.body)}</p>
        <Button small icon={Download} onPress={() => jobs.start(`save ${letter.id}`, () => save(letter))}>
          Save to print
        </Button>
      </div>
    </details>
  );
}

/** Only the demo's own pay page is made a link. Any other address stays text. */
function withPayLinks(text: string): ReactNode {
  return text.split(/(#\/pay\/[\w-]+)/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <a key={index} href={part}>
        {part}
      </a>
    ),
  );
}
