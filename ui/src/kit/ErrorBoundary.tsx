import { Component, type ReactNode } from 'react';
import { Button } from './Button';
import { Failure } from './states';

/** Keeps a fault in one screen from blanking the whole window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Failure error={this.state.error}>
        <Button onPress={() => location.reload()}>Reload</Button>
      </Failure>
    );
  }
}
