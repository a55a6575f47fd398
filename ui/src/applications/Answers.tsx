import { Fragment, type ReactNode } from 'react';
import type { Schema } from '../api/client';
import { useSession } from '../api/queries';
import { type Field, isSkipped, labelOf } from '../forms/answers';
import { detailValue, Value } from '../forms/Value';
import { FactList } from '../kit/FactList';
import { type JsonObject, objectOf, textOf } from '../kit/json';
import { inWords } from '../kit/words';
import { SOURCES } from '../services/editor/mapping';
import { applicationPath, exchangePath, servicePath } from '../shell/routes';
import { showOwnList } from './filters';
import { LOCALES } from './labels';

interface Line {
  label: string;
  value: unknown;
  field?: Field;
}

/** The form's answers in its order, then any that it did not ask for. */
function linesOf(fields: Field[], answers: JsonObject): Line[] {
  const asked = fields
    .filter(({ type }) => type !== 'formly-group')
    .map((field) => ({ field, label: labelOf(field), value: answers[field.key] }));
  const others = Object.entries(answers)
    .filter(([key]) => !fields.some((field) => field.key === key))
    .map(([key, value]) => ({ label: inWords(key), value }));
  return [...asked, ...others].filter(({ value }) => value != null && value !== '');
}

/** Who applied, and all that the application says. */
export function Answers({
  page: { application, summary, form },
}: {
  page: Schema<'ApplicationPage'>;
}): ReactNode {
  const { applicant, formModel, parentApplicationId: parentId, changeRequestId, exchangeId } = application;
  const { seesExchanges } = useSession();
  const fields = form.fields ?? [];
  const groups = fields.filter((field) => field.type === 'formly-group' && !isSkipped(field, formModel));
  const details = application.applicationDetails.map((detail) => ({
    label: textOf(objectOf(detail).label) || inWords(textOf(objectOf(detail).key)),
    value: detailValue(detail),
  }));
  return (
    <aside className="case-details" aria-label="Details" tabIndex={0}>
      <section className="stack">
        <h2>Application</h2>
        <FactList
          facts={{
            Applicant: applicant && (
              <button
                type="button"
                className="text-link"
                title="Show their own list"
                onClick={() => showOwnList(applicant)}
              >
                {applicant}
              </button>
            ),
            'Applies as': inWords(application.applicantType),
            Language: LOCALES.find(({ id }) => id === application.locale)?.label ?? application.locale,
            Submitted: summary.created.text,
            Service: changeRequestId ? (
              <a href={`#${servicePath(changeRequestId)}`}>{summary.serviceName}</a>
            ) : (
              summary.serviceName
            ),
            'Runs on': !changeRequestId && SOURCES.find(({ id }) => id === application.serviceSource)?.label,
            Through: exchangeId && seesExchanges && <a href={`#${exchangePath(exchangeId)}`}>Its exchange</a>,
            'Part of': parentId && <a href={`#${applicationPath(parentId)}`}>{summary.parentNumber}</a>,
            'Own list':
              parentId &&
              application.additionalApplicationSettings.hideFromUserList === true &&
              'Hidden from the applicant',
          }}
        />
      </section>
      <Section title="Answers" lines={linesOf(fields, formModel)} />
      {groups.map((group) => (
        <Section
          key={group.key}
          title={labelOf(group)}
          lines={linesOf(group.fieldGroup ?? [], objectOf(formModel[group.key]))}
        />
      ))}
      <Section title="Details" lines={details} />
    </aside>
  );
}

export function Section({ title, lines }: { title: string; lines: Line[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <section className="stack">
      <h2 className="prose">{title}</h2>
      <dl className="answers">
        {lines.map(({ label, ...answer }, index) => (
          <Fragment key={index}>
            <dt className="eyebrow">{label}</dt>
            <dd>
              <Value {...answer} />
            </dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
