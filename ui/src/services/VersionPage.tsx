import type { ReactNode } from 'react';
import { useViewChoice, ViewTabs } from '../case/ViewTabs';
import { objectOf, textOf } from '../kit/json';
import { Loaded } from '../kit/states';
import { SERVICES_PATH } from '../shell/routes';
import { saveSource } from './changes';
import { JourneyEditor } from './editor/JourneyEditor';
import { useGenerated, useVersion, type Version } from './queries';
import { VersionHeader } from './VersionHeader';
import { generatedViews } from './views';
import './services.css';

/** One change request. An empty one is a journey yet to be built. */
export function VersionPage({ id }: { id: string }): ReactNode {
  return (
    <Loaded
      query={useVersion(id)}
      what="the service"
      wayOut={<a href={`#${SERVICES_PATH}`}>Back to the services</a>}
    >
      {(version) =>
        version.change.kind === 'service' ? <Definition {...version} /> : <JourneyEditor {...version} />
      }
    </Loaded>
  );
}

function Definition({ change, saved }: Version): ReactNode {
  const choice = useViewChoice();
  const generated = useGenerated(change.id);
  const { amount, currency } = objectOf(objectOf(saved).fee);
  const waiting = (
    <Loaded query={generated} what="the workflow">
      {() => null}
    </Loaded>
  );
  return (
    <>
      <VersionHeader
        change={change}
        kind="service"
        source={saved}
        onImport={(source) => saveSource(change.id, 'service', source)}
      />
      <div className="case-work stack service-work">
        {!choice.isEnlarged && (
          <p className="soft">
            <strong>
              {amount ? `The fee is ${textOf(amount)} ${textOf(currency)}.` : 'This service is free.'}
            </strong>{' '}
            Its workflow and form come from its definition file: to change them, export it, edit it, and
            import it into a draft.
          </p>
        )}
        <ViewTabs
          subject="Service"
          views={generatedViews(change.serviceName, generated.data, waiting)}
          {...choice}
        />
      </div>
    </>
  );
}
