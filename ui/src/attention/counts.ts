import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, type Schema } from '../api/client';

export function useAttentionCounts(isEnabled = true): UseQueryResult<Schema<'AttentionCounts'>> {
  return useQuery({
    queryKey: ['attention'],
    queryFn: ({ signal }) => body(api.GET('/api/attention', { signal })),
    enabled: isEnabled,
  });
}

export function useJourneyAttention(): UseQueryResult<Schema<'JourneyAttention'>> {
  return useQuery({
    queryKey: ['attention', 'journeys'],
    queryFn: ({ signal }) => body(api.GET('/api/attention/journeys', { signal })),
  });
}

export function useExchangeAttention(): UseQueryResult<Schema<'ExchangeAttention'>> {
  return useQuery({
    queryKey: ['attention', 'exchanges'],
    queryFn: ({ signal }) => body(api.GET('/api/attention/exchanges', { signal })),
  });
}
