/** bpmn-js is as large as the rest of the console, and most visits never open it. */
import { lazy } from 'react';

export const DiagramTab = lazy(() => import('./DiagramTab'));
export const ModelDiagram = lazy(() => import('./ModelDiagram'));
