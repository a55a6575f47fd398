import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';

export function useUnreadCount(isEnabled = true): number | undefined {
  return useQuery({
    queryKey: ['unread'],
    enabled: isEnabled,
    queryFn: ({ signal }) => body(api.GET('/api/notifications', { params: { query: { limit: 0 } }, signal })),
  }).data?.unread;
}
