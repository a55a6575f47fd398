import { ClipboardList, ListChecks, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Schema } from '../api/client';
import { COLORS } from '../applications/status';
import type { View } from '../case/ViewTabs';
import { ModelDiagram } from '../diagram/lazy';
import { FormFields } from '../forms/FormFields';
import { Badge } from '../kit/Badge';
import { Table } from '../kit/Table';
import { inWords } from '../kit/words';

type Generated = Schema<'Generated'>;

/** The views of what a mapping or a definition makes. Without `generated`, each shows `instead`. */
export function generatedViews(
  name: string,
  generated: Generated | null | undefined,
  instead: ReactNode,
  lane?: string,
): View[] {
  return [
    {
      label: 'Diagram',
      icon: Workflow,
      content: generated ? <ModelDiagram name={name} xml={generated.bpmn} lane={lane} /> : instead,
    },
    {
      label: 'States',
      icon: ListChecks,
      count: generated?.states.length,
      content: generated ? <States generated={generated} /> : instead,
    },
    {
      label: 'Form',
      icon: ClipboardList,
      content: generated ? <TrialForm form={generated.form} /> : instead,
    },
  ];
}

function States({ generated: { states, workflow } }: { generated: Generated }): ReactNode {
  const names = new Map(states.map(({ stateCode, stateName }) => [stateCode, stateName]));
  const waysFrom = (code: string): ReactNode =>
    workflow
      .filter(({ startState }) => startState === code)
      .map(({ event, endStateOne, endStateTwo }) => (
        <p key={event}>
          <span className="faint">{inWords(event)} → </span>
          {[endStateOne, endStateTwo].flatMap((end) => (end ? [names.get(end.stateCode)] : [])).join(', or ')}
        </p>
      ));
  return (
    <div className="records service-view" tabIndex={0}>
      <Table
        label="States"
        headings={['State', 'Code', 'Leads on']}
        rows={states.map(({ stateCode, stateName, color }) => [
          <Badge {...COLORS[color]} label={stateName} />,
          <span className="code-word">{stateCode}</span>,
          waysFrom(stateCode),
        ])}
      />
    </div>
  );
}

function TrialForm({ form }: { form: Schema<'Form'> }): ReactNode {
  const [answers, setAnswers] = useState({});
  return (
    <div className="records stack service-view">
      <p className="eyebrow">
        {form.fields?.length
          ? 'As it is filled in. Nothing entered here is kept.'
          : 'This form asks nothing.'}
      </p>
      <FormFields fields={form.fields ?? []} answers={answers} onChange={setAnswers} />
    </div>
  );
}
