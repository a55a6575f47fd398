import { CirclePause, Clock, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Dialog, DialogTrigger, Heading, Popover } from 'react-aria-components';
import type { Schema } from '../api/client';
import { areRecordsLate, Unknown } from '../request/status';

/** Days Left and the file's dates, each of which opens how it was counted. */
export function Dates({ file }: { file: Schema<'FileView'> }): ReactNode {
  const lateness: Record<string, boolean> = {
    recordsDue: areRecordsLate(file),
    due: file.urgency === 'overdue',
  };
  return (
    <div className="file-dates">
      {file.urgency !== 'closed' && (
        <div className="file-figure file-date" role="group" aria-label="Days Left">
          <span className="eyebrow">Days Left</span>
          <Standing file={file} />
        </div>
      )}
      {file.dates.map((date) => (
        <CountedDate key={date.id} date={date} isLate={lateness[date.id]} />
      ))}
    </div>
  );
}

function Standing({ file: { urgency, daysLeft } }: { file: Schema<'FileView'> }): ReactNode {
  switch (urgency) {
    case 'overdue':
      return (
        <strong className="row toned" data-tone="red">
          <TriangleAlert aria-hidden />
          {daysLeft} · Overdue
        </strong>
      );
    case 'dueSoon':
      return (
        <strong className="row toned" data-tone="amber">
          <Clock aria-hidden />
          {daysLeft} · {daysLeft === 0 ? 'Due today' : 'Due soon'}
        </strong>
      );
    case 'onHold':
      return (
        <strong className="row toned" data-tone="amber">
          <CirclePause aria-hidden />
          Clock stopped
        </strong>
      );
    default:
      return daysLeft == null ? <Unknown /> : <strong>{daysLeft}</strong>;
  }
}

function CountedDate({ date, isLate }: { date: Schema<'CountedDate'>; isLate?: boolean }): ReactNode {
  return (
    <DialogTrigger>
      <Button className="file-figure file-date">
        <span className="eyebrow row">
          {date.label} <Info aria-hidden />
        </span>
        <span className="row toned" data-tone={isLate ? 'red' : undefined}>
          <strong className={date.paused ? 'faint' : undefined}>{date.day.text}</strong>
          {isLate && <TriangleAlert role="img" aria-label="Overdue" />}
          {date.paused && <CirclePause role="img" aria-label="Paused" className="faint" />}
        </span>
      </Button>
      <Popover className="popover" placement="bottom start" offset={4}>
        <Dialog className="popover-body stack">
          <Heading slot="title">{date.label}: how it was counted</Heading>
          <ol className="count-steps">
            {date.steps.map(({ text, result }, index) => (
              <li key={index}>
                <time dateTime={result.iso}>{result.text}</time>
                <span className="soft">{text}</span>
              </li>
            ))}
          </ol>
          {date.paused && (
            <p className="notice" data-tone="amber">
              <CirclePause aria-hidden />
              The clock is stopped, so this date may still move.
            </p>
          )}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
