import { useMutation, useMutationState } from '@tanstack/react-query';
import { announce, announceFailure } from '../kit/toast';
import { queryClient, refresh } from './queries';

/** Sends a command, brings the screen up to date whatever the answer, and says what happened. */
export async function perform<Done extends { message: string }>(command: Promise<Done>): Promise<Done> {
  const done = await command.finally(refresh);
  announce(done.message);
  return done;
}

interface Job {
  /** What is busy meanwhile: one row or one button, never the whole screen. */
  key: string;
  work: () => Promise<unknown>;
}

interface Jobs {
  isBusy: (key: string) => boolean;
  start: (key: string, work: Job['work']) => void;
}

const PENDING_JOBS = { mutationKey: ['job'], status: 'pending' } as const;

/** Work that needs no dialog. A failure is announced, and a second press while it runs is ignored. */
export function useJobs(): Jobs {
  const { mutate } = useMutation({
    mutationKey: PENDING_JOBS.mutationKey,
    mutationFn: ({ work }: Job) => work(),
    onError: announceFailure,
  });
  const busy = useMutationState({ filters: PENDING_JOBS, select: (job) => (job.state.variables as Job).key });
  return {
    isBusy: (key) => busy.includes(key),
    start(key, work) {
      const running = queryClient.getMutationCache().findAll(PENDING_JOBS);
      if (!running.some((job) => (job.state.variables as Job).key === key)) mutate({ key, work });
    },
  };
}
