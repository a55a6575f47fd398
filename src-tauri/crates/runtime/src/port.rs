//! The engine's view of the store.

use std::sync::Arc;
use std::time::Instant;

use laneway_engine::{Definition, Error, Id, Instance, Lookup, Millis, Port, Value, Version};
use laneway_store::{Db, Store, definitions, instances, variable_index};
use quick_cache::Weighter;

use crate::writer::Memory;

pub struct StorePort<'a> {
    pub db: &'a Db,
    pub store: &'a Store,
    pub memory: &'a mut Memory,
    pub now: Millis,
    pub deadline: Instant,
}

impl StorePort<'_> {
    fn definition_if_any(&mut self, key: Option<i64>) -> Result<Option<Arc<Definition>>, Error> {
        key.map_or(Ok(None), |key| self.definition(key))
    }
}

impl Port for StorePort<'_> {
    fn take_instance(&mut self, key: i64) -> Result<Option<Instance>, Error> {
        match self.memory.instances.remove(&key) {
            Some((_, instance)) => Ok(Some(instance)),
            None => Ok(instances::load(self.db, key)?),
        }
    }

    fn find_instances(&mut self, lookup: Lookup<'_>) -> Result<Vec<i64>, Error> {
        Ok(match lookup {
            Lookup::BusinessKey(key) => instances::with_business_key(self.db, key)?,
            Lookup::Subscription(message) => instances::waiting_for(self.db, message)?,
            Lookup::Variable(name, value) => {
                self.memory.index_variable(self.db, name)?;
                variable_index::find(self.db, name, value)?
            }
        })
    }

    fn definition(&mut self, key: i64) -> Result<Option<Arc<Definition>>, Error> {
        Ok(self.store.definitions.get(self.db, key)?)
    }

    fn find_definition(&mut self, process: &str, version: Version) -> Result<Option<Arc<Definition>>, Error> {
        self.definition_if_any(definitions::find(self.db, process, version)?)
    }

    fn started_by(&mut self, message: &str) -> Result<Option<Arc<Definition>>, Error> {
        self.definition_if_any(definitions::started_by(self.db, message)?)
    }

    fn new_id(&mut self) -> Id {
        self.memory.new_id(self.now)
    }

    fn is_overdue(&self) -> bool {
        Instant::now() > self.deadline
    }
}

/// Estimates the memory that an instance takes in the writer's cache.
#[derive(Clone)]
pub struct InstanceWeight;

impl Weighter<i64, Instance> for InstanceWeight {
    fn weight(&self, _: &i64, instance: &Instance) -> u64 {
        let values = instance.tree.iter().flat_map(|execution| execution.variables.values());
        let held: usize = values.map(|value| 64 + value.weight(Value::MAX_BYTES).unwrap_or(Value::MAX_BYTES)).sum();
        (2048 + 512 * instance.tree.iter().len() + held) as u64
    }
}
