import { useMutation } from '@tanstack/react-query';
import { isValidElement, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Form } from 'react-aria-components';
import { ApiError } from '../api/client';
import { Button } from './Button';
import { closeDialog, Dialog, type DialogProps, openDialog } from './Dialog';
import { problemsOf, wholeOf } from './problems';
import { Problem } from './states';

interface Props extends Pick<DialogProps, 'title' | 'subtitle' | 'wide' | 'children'> {
  submitLabel: string;
  isDestructive?: boolean;
  /** Makes Escape and Cancel ask first. */
  hasUnsavedWork?: boolean;
  /**
   * The dialog closes when this resolves, or gives way to the dialog that it resolves to. An `ApiError` that names a
   * field is shown at that field.
   */
  onSubmit: () => Promise<unknown>;
}

export function FormDialog({
  submitLabel,
  isDestructive,
  hasUnsavedWork,
  onSubmit,
  children,
  ...dialog
}: Props): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const [isLeaving, setLeaving] = useState(false);
  const [fieldError, setFieldError] = useState<ApiError | null>(null);
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      refuseHalfTypedDates(form.current);
      return onSubmit();
    },
    onSuccess: (next) => (isValidElement(next) ? openDialog(next) : closeDialog()),
    // What it resolves to may hold a secret.
    gcTime: 0,
    onError(failure) {
      const isShown = (field: string): boolean =>
        Boolean(
          form.current?.querySelector(`[data-field="${CSS.escape(field)}"], [name="${CSS.escape(field)}"]`),
        );
      const fields = Object.keys(problemsOf(failure));
      const isAtFields = failure instanceof ApiError && fields.length > 0 && fields.every(isShown);
      setFieldError(isAtFields ? failure : null);
    },
  });
  const validationErrors = useMemo(() => problemsOf(fieldError), [fieldError]);
  useEffect(() => {
    const field = form.current?.querySelector('.field[data-invalid]');
    field?.querySelector<HTMLElement>('[role=spinbutton], input, textarea, button')?.focus();
    field?.scrollIntoView({ block: 'nearest' });
  }, [fieldError]);

  const leave = (): void => {
    if (isPending) return;
    if (hasUnsavedWork) setLeaving(!isLeaving);
    else closeDialog();
  };
  const submit = (event: { preventDefault: () => void; stopPropagation: () => void }): void => {
    event.preventDefault();
    event.stopPropagation();
    if (!isPending) mutate();
  };

  return (
    // Around the dialog, so that the keys work before anything inside it has the focus.
    <div
      onKeyDownCapture={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)}
    >
      <Dialog {...dialog} isDismissable={false} onClose={leave}>
        <Form
          ref={form}
          className="dialog-form"
          validationBehavior="aria"
          validationErrors={validationErrors}
          onSubmit={submit}
        >
          <div className="dialog-body stack">{children}</div>
          <div className="dialog-footer stack">
            {error && error !== fieldError && <Problem>{wholeOf(error)}</Problem>}
            {isLeaving ? (
              <div key="leaving" className="row">
                <strong role="alert">Discard what you entered?</strong>
                <span className="push" />
                <Button autoFocus onPress={() => setLeaving(false)}>
                  Keep editing
                </Button>
                <Button variant="danger" onPress={closeDialog}>
                  Discard
                </Button>
              </div>
            ) : (
              // Leaving a field clears its error, which would move the buttons from under the pointer mid-click.
              <div className="row" onMouseDownCapture={(event) => event.preventDefault()}>
                <span className="push" />
                <Button onPress={leave}>{submitLabel.startsWith('Cancel') ? 'Go back' : 'Cancel'}</Button>
                <Button
                  type="submit"
                  variant={isDestructive ? 'danger' : 'primary'}
                  isPending={isPending}
                  shortcut="Mod+Enter"
                >
                  {submitLabel}
                </Button>
              </div>
            )}
          </div>
        </Form>
      </Dialog>
    </div>
  );
}

/** A date with a part missing has no value, and would otherwise be dropped without a word. */
function refuseHalfTypedDates(form: HTMLFormElement | null): void {
  for (const field of form?.querySelectorAll<HTMLElement>('[data-field]') ?? []) {
    const isStarted = field.querySelector('[role=spinbutton]:not([data-placeholder])');
    if (isStarted && field.querySelector('[role=spinbutton][data-placeholder]')) {
      throw new ApiError('Finish this date, or clear it.', 422, field.dataset.field);
    }
  }
}
