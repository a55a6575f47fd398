import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Form } from 'react-aria-components';
import { ApiError } from '../api/client';
import { Button } from './Button';
import { closeDialog, Dialog, type DialogProps } from './Dialog';
import { Problem } from './states';

interface Props extends Pick<DialogProps, 'title' | 'subtitle' | 'wide' | 'children'> {
  submitLabel: string;
  isDestructive?: boolean;
  /** Makes Escape and Cancel ask first. */
  hasUnsavedWork?: boolean;
  /** The dialog closes when this resolves. An `ApiError` that names a field is shown at that field. */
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
      await onSubmit();
    },
    onSuccess: closeDialog,
    onError(failure) {
      const isAtField =
        failure instanceof ApiError &&
        failure.field &&
        form.current?.querySelector(
          `[data-field="${CSS.escape(failure.field)}"], [name="${CSS.escape(failure.field)}"]`,
        );
      setFieldError(isAtField ? failure : null);
    },
  });
  const validationErrors = useMemo(
    () => (fieldError?.field ? { [fieldError.field]: fieldError.message } : {}),
    [fieldError],
  );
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
    <Dialog {...dialog} isDismissable={false} onClose={leave}>
      <div
        className="dialog-form"
        onKeyDownCapture={(event) =>
          event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)
        }
      >
        <Form ref={form} validationBehavior="aria" validationErrors={validationErrors} onSubmit={submit}>
          <div className="dialog-body stack">{children}</div>
          <div className="dialog-footer stack">
            {error && error !== fieldError && <Problem>{error.message}</Problem>}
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
              <div className="row">
                <span className="push" />
                <Button onPress={leave}>Cancel</Button>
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
      </div>
    </Dialog>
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
