import type { ReactNode } from 'react';
import { Canvas } from './Canvas';

interface Props {
  name: string;
  xml: string;
  /** The name of the lane to show, if the whole cannot be read at once. */
  lane?: string;
}

/** A workflow that nothing runs on. */
export default function ModelDiagram(props: Props): ReactNode {
  return <Canvas {...props} />;
}
