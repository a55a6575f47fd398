/** The sections of the request form. Each field is named as the host names it in an error. */
import type { ReactNode } from 'react';
import type { Schema } from '../api/client';
import { useReference, useSession } from '../api/queries';
import { Checklist } from '../kit/Checklist';
import { DateField } from '../kit/DateField';
import { Checkbox, Segments, TextField } from '../kit/fields';
import { Select } from '../kit/Select';

type Form = Schema<'RequestForm'>;

interface Props {
  form: Form;
  isOpened: boolean;
  change: (changes: Partial<Form>) => void;
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function ApplicantFields({ form, change }: Props): ReactNode {
  const part = (name: keyof Schema<'Applicant'>, label: string): ReactNode => (
    <TextField
      label={label}
      name={`applicant.${name}`}
      autoFocus={name === 'firstName'}
      value={form.applicant?.[name] ?? ''}
      onChange={(text) => change({ applicant: { ...form.applicant, [name]: text || null } })}
    />
  );
  return (
    <Section title="Applicant">
      <div className="field-pair">
        {part('firstName', 'First name')}
        {part('lastName', 'Last name')}
      </div>
      <div className="field-pair">
        {part('organization', 'Organization')}
        {part('onBehalfOf', 'On behalf of')}
      </div>
      <div className="field-pair">
        {part('email', 'Email')}
        {part('phone', 'Phone')}
      </div>
      <div className="field-pair">
        {part('address', 'Address')}
        <Select
          label="Category"
          name="category"
          choices={useReference().categories}
          value={form.category ?? null}
          onChange={(category) => change({ category })}
        />
      </div>
    </Section>
  );
}

export function RecordFields({ form, change }: Props): ReactNode {
  const today = useSession().today.iso;
  return (
    <Section title="Records asked for">
      <Segments
        label="Type"
        name="requestType"
        choices={useReference().requestTypes}
        value={form.requestType ?? null}
        onChange={(requestType) => change({ requestType })}
      />
      <TextField
        label="Description"
        name="description"
        rows={4}
        value={form.description ?? ''}
        onChange={(text) => change({ description: text || null })}
      />
      <div className="field-pair">
        <DateField
          label="Records from"
          name="recordsFrom"
          today={today}
          defaultValue={form.recordsFrom}
          onChange={(recordsFrom) => change({ recordsFrom })}
        />
        <DateField
          label="Records to"
          name="recordsTo"
          today={today}
          defaultValue={form.recordsTo}
          onChange={(recordsTo) => change({ recordsTo })}
        />
      </div>
    </Section>
  );
}

export function ReceiptFields({ form, change }: Props): ReactNode {
  const today = useSession().today.iso;
  return (
    <Section title="Receipt">
      <DateField
        label="Received"
        name="receivedAt"
        withTime
        hint="Leave it empty if the request has just arrived."
        today={today}
        defaultValue={form.receivedAt}
        onChange={(time) => change({ receivedAt: time?.slice(0, 'YYYY-MM-DDTHH:MM'.length) ?? null })}
      />
      <div className="field-pair">
        <Select
          label="Received by"
          name="receivedMode"
          choices={useReference().receivedModes}
          value={form.receivedMode ?? null}
          onChange={(receivedMode) => change({ receivedMode })}
        />
        <DateField
          label="Start date"
          name="startDate"
          hint="Only if later than received."
          today={today}
          defaultValue={form.startDate}
          onChange={(startDate) => change({ startDate })}
        />
      </div>
    </Section>
  );
}

export function MinistryFields({ form, isOpened, change }: Props): ReactNode {
  const { ministries } = useReference();
  const picked = form.ministries ?? [];
  return (
    <Section title="Public bodies">
      {isOpened ? (
        <p className="soft">
          Opened to {picked.map((code) => ministries.find(({ id }) => id === code)?.label ?? code).join('; ')}
          . This can no longer be changed.
        </p>
      ) : (
        <Checklist
          label="Ministries"
          name="ministries"
          hint="They can also be chosen when the request is opened."
          choices={ministries}
          value={picked}
          onChange={(codes) => change({ ministries: codes })}
        />
      )}
    </Section>
  );
}

export function HandlingFields({ form, isOpened, change }: Props): ReactNode {
  const flag = (name: keyof Schema<'Flags'>, label: string): ReactNode => (
    <Checkbox
      label={label}
      name={name}
      isDisabled={name === 'consultation' && isOpened}
      isSelected={form[name] ?? false}
      onChange={(isOn) => change({ [name]: isOn })}
    />
  );
  return (
    <Section title="Handling">
      <div className="field-pair">
        {flag('restricted', 'Restricted')}
        {flag('oipc', 'OIPC review')}
      </div>
      <div className="field-pair">
        {flag('phasedRelease', 'Phased release')}
        {flag('consultation', 'Consultation')}
      </div>
      <div className="field-pair">
        <TextField
          label="Subject code"
          name="subjectCode"
          value={form.subjectCode ?? ''}
          onChange={(text) => change({ subjectCode: text || null })}
        />
        <TextField
          label="OIPC number"
          name="oipcNumber"
          value={form.oipcNumber ?? ''}
          onChange={(text) => change({ oipcNumber: text || null })}
        />
      </div>
    </Section>
  );
}
