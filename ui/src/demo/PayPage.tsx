import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, body, type Schema } from '../api/client';
import { refresh } from '../api/queries';
import { PAYMENTS } from '../fees/status';
import { Button } from '../kit/Button';
import { Segments } from '../kit/fields';
import { Loaded, Problem } from '../kit/states';
import { dollars } from '../kit/words';
import { QUEUE_PATH, requestPath } from '../shell/routes';
import './demo.css';

/** Stands in for the payment site that an applicant's link leads to. */
export function PayPage({ id }: { id: string }): ReactNode {
  const query = useQuery({
    queryKey: ['pay', id],
    queryFn: ({ signal }) => body(api.GET('/api/demo/pay/{id}', { params: { path: { id } }, signal })),
  });
  const back = query.data ? requestPath(query.data.requestId, query.data.fileNumber) : QUEUE_PATH;
  return (
    <div className="pay-page">
      <title>Demonstration pay page · Laneway</title>
      <header className="demo-bar row">
        <strong className="demo-mark">Demo</strong>
        <span className="soft truncate">This page stands in for the applicant’s payment site.</span>
        <a className="row push" href={`#${back}`}>
          <ArrowLeft aria-hidden /> Back to the console
        </a>
      </header>
      <main className="card stack">
        <Loaded query={query} what="the payment">
          {(page) => <Bill id={id} page={page} />}
        </Loaded>
      </main>
    </div>
  );
}

function Bill({ id, page }: { id: string; page: Schema<'PayPage'> }): ReactNode {
  const [portion, setPortion] = useState<string>();
  const pay = useMutation({
    mutationFn: (choice: Schema<'Pay'>) =>
      api.POST('/api/demo/pay/{id}', { params: { path: { id } }, body: choice }).finally(refresh),
  });
  const { options } = page;
  const chosen = options.find((option) => option.portion === portion) ?? options[0];
  const { tone, icon: Icon } = PAYMENTS[page.state];
  return (
    <>
      <div>
        <p className="eyebrow">{page.office}</p>
        <h1>Fee for request {page.fileNumber}</h1>
      </div>
      <p className="notice" data-tone={tone} role="status" aria-label="Payment">
        <Icon aria-hidden />
        {page.message}
      </p>
      {chosen && options.length > 1 && (
        <Segments
          label="What would you like to pay?"
          choices={options.map((option) => ({ id: option.portion, label: option.label }))}
          value={chosen.portion}
          onChange={setPortion}
        />
      )}
      {pay.error && <Problem>{pay.error.message}</Problem>}
      {chosen && (
        <Button
          variant="primary"
          autoFocus
          isPending={pay.isPending}
          onPress={() => pay.mutate({ portion: chosen.portion })}
        >
          Pay {dollars(chosen.amount)}
        </Button>
      )}
      <p className="pay-warning">
        <strong>This is a demonstration.</strong>
        <br />
        No card is asked for, and no money moves.
      </p>
    </>
  );
}
