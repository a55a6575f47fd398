import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';

export function useUnreadCount(): number | undefined {
  return useQuery({
    queryKey: ['unread'],
    queryFn: ({ signal }) => body(api.GET('/api/notifications', { params: { query: { limit: 0 } }, signal })),
  }).data?.unread;
}
