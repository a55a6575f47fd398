import { type DateValue, parseDate, parseDateTime } from '@internationalized/date';
import { CalendarDays, ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  Calendar,
  CalendarCell,
  CalendarGrid,
  DateInput,
  DatePicker,
  DateSegment,
  Dialog,
  Group,
  Heading,
  Popover,
} from 'react-aria-components';
import { Button } from './Button';
import { FieldFrame, type FieldText } from './fields';
import './overlay.css';

interface Props extends FieldText {
  /** `YYYY-MM-DD`, or `YYYY-MM-DDTHH:MM:SS` with `withTime`. Neither has a zone: the server owns that. */
  defaultValue?: string | null;
  onChange: (value: string | null) => void;
  /** The office's date, where an empty calendar opens. The demo's clock may be far from this computer's. */
  today: string;
  withTime?: boolean;
  name?: string;
  isRequired?: boolean;
  autoFocus?: boolean;
}

/** Typed as year, month and day, or picked from a calendar. WebKitGTK's own date input cannot be typed in. */
export function DateField({
  label,
  hint,
  defaultValue,
  onChange,
  today,
  withTime,
  ...props
}: Props): ReactNode {
  const parse = withTime ? parseDateTime : parseDate;
  const [value, setValue] = useState<DateValue | null>(() => (defaultValue ? parse(defaultValue) : null));
  const change = (next: DateValue | null): void => {
    setValue(next);
    onChange(next?.toString() ?? null);
  };
  return (
    <DatePicker
      className="field"
      data-field={props.name}
      value={value}
      onChange={change}
      placeholderValue={parse(today)}
      granularity={withTime ? 'minute' : 'day'}
      hourCycle={24}
      shouldForceLeadingZeros
      {...props}
    >
      <FieldFrame label={label} hint={hint} isRequired={props.isRequired}>
        <Group className="input date">
          <DateInput className="date-segments">{(segment) => <DateSegment segment={segment} />}</DateInput>
          <Button variant="quiet" small icon={CalendarDays} excludeFromTabOrder />
        </Group>
      </FieldFrame>
      <Popover className="popover" placement="bottom end" offset={4}>
        <Dialog className="popover-body">
          <Calendar className="calendar">
            <div className="row">
              <Button slot="previous" variant="quiet" small icon={ChevronLeft} />
              <Heading />
              <Button slot="next" variant="quiet" small icon={ChevronRight} />
            </div>
            <CalendarGrid>
              {(date) => (
                <CalendarCell date={date} data-office-today={date.toString() === today || undefined} />
              )}
            </CalendarGrid>
          </Calendar>
        </Dialog>
      </Popover>
    </DatePicker>
  );
}
