//! JavaScript in a sandbox. Each run has an engine of its own, which holds the language and what the caller adds:
//! no files, no network, no timers and no modules.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rquickjs::context::EvalOptions;
use rquickjs::function::Rest;
use rquickjs::object::Accessor;
use rquickjs::{CatchResultExt, CaughtError, Coerced, Context, Ctx, Exception, Function, Runtime, Value};
use serde_json::Value as Json;

const MAX_TIME: Duration = Duration::from_millis(1500);
const MAX_MEMORY: usize = 128 << 20;
const MAX_STACK: usize = 512 << 10;
const MAX_RESULT_BYTES: usize = 16 << 20;
const MAX_LOG_LINES: usize = 100;
const MAX_LOG_LINE: usize = 2000;
const FILE_NAME: &str = "function-body";

/// Gives the function that reads JSON. A whole number that a Number would round is a BigInt, both ways.
const READER: &str = r"
BigInt.prototype.toJSON = function () { return JSON.rawJSON(String(this)); };
(text) => JSON.parse(text, (_, value, { source }) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : Object.freeze(value))";

/// Takes a script's arguments. An error is thrown in the script.
pub type HostFunction = fn(&[Json]) -> Result<Json, String>;

/// What a script can see.
#[derive(Default)]
pub struct Sandbox {
    /// Read-only globals. Reading one that is an error throws it.
    pub values: Vec<(&'static str, Result<Json, String>)>,
    pub functions: &'static [(&'static str, HostFunction)],
    /// Runs before the script.
    pub prelude: &'static str,
}

#[derive(Debug)]
pub struct Run {
    /// Null if the script returned nothing. An error is a sentence for the script's author.
    pub result: Result<Json, String>,
    /// What it passed to `log`.
    pub log: Vec<String>,
}

/// Whether this is a function's body.
pub fn check(body: &str) -> Result<(), String> {
    within_limits(|ctx| compile(ctx, body).map(drop))
}

impl Sandbox {
    /// Runs a function's body.
    pub fn run(self, body: &str) -> Run {
        let log = Rc::default();
        let result = within_limits(|ctx| {
            self.furnish(ctx, &log)?;
            let value: Value<'_> = compile(ctx, body)?.call(())?;
            if value.is_promise() {
                return Err(Exception::throw_type(ctx, "a script cannot wait, so it must not return a promise"));
            }
            ctx.json_stringify(value)?.map(|text| text.to_string()).transpose()
        });
        Run { result: result.and_then(|text| text.map_or(Ok(Json::Null), |text| read(&text))), log: log.take() }
    }

    fn furnish<'js>(self, ctx: &Ctx<'js>, lines: &Rc<RefCell<Vec<String>>>) -> rquickjs::Result<()> {
        let (globals, reader) = (ctx.globals(), ctx.eval::<Function<'js>, _>(READER)?);
        for (name, value) in self.values {
            match value {
                Ok(value) => globals.set(name, reader.call::<_, Value<'js>>((value.to_string(),))?)?,
                Err(why) => {
                    let throw = move |ctx: Ctx<'js>| Err::<(), _>(Exception::throw_message(&ctx, &why));
                    globals.prop(name, Accessor::from(throw))?;
                }
            }
        }
        for &(name, function) in self.functions {
            let bridge = move |ctx: Ctx<'js>, Rest(given): Rest<Value<'js>>| {
                let given =
                    given.into_iter().map(|value| to_json(&ctx, value)).collect::<rquickjs::Result<Vec<_>>>()?;
                let value = function(&given).map_err(|why| Exception::throw_message(&ctx, &why))?;
                ctx.json_parse(value.to_string())
            };
            globals.set(name, Function::new(ctx.clone(), bridge)?)?;
        }
        let lines = Rc::clone(lines);
        let log = move |Coerced(line): Coerced<String>| {
            if lines.borrow().len() < MAX_LOG_LINES {
                lines.borrow_mut().push(format!("{line:.MAX_LOG_LINE$}"));
            }
        };
        globals.set("log", Function::new(ctx.clone(), log)?)?;
        ctx.eval(self.prelude)
    }
}

fn to_json<'js>(ctx: &Ctx<'js>, value: Value<'js>) -> rquickjs::Result<Json> {
    let Some(text) = ctx.json_stringify(value)? else { return Ok(Json::Null) };
    serde_json::from_str(&text.to_string()?).map_err(|cause| Exception::throw_type(ctx, &cause.to_string()))
}

fn read(text: &str) -> Result<Json, String> {
    if text.len() > MAX_RESULT_BYTES {
        return Err("It returned more than 16 MiB.".into());
    }
    serde_json::from_str(text).map_err(|cause| format!("What it returned cannot be stored: {cause}."))
}

/// The wrapper shares the body's first line, so that errors give the author's own line numbers.
fn compile<'js>(ctx: &Ctx<'js>, body: &str) -> rquickjs::Result<Function<'js>> {
    let mut options = EvalOptions::default();
    options.filename = Some(FILE_NAME.into());
    ctx.eval_with_options(format!("(function () {{ {body}\n}})"), options)
}

fn within_limits<T>(work: impl for<'js> FnOnce(&Ctx<'js>) -> rquickjs::Result<T>) -> Result<T, String> {
    let unavailable = |cause: rquickjs::Error| format!("JavaScript cannot start: {cause}.");
    let (runtime, deadline) = (Runtime::new().map_err(unavailable)?, Instant::now() + MAX_TIME);
    runtime.set_memory_limit(MAX_MEMORY);
    runtime.set_max_stack_size(MAX_STACK);
    runtime.set_interrupt_handler(Some(Box::new(move || Instant::now() > deadline)));
    Context::full(&runtime).map_err(unavailable)?.with(|ctx| {
        work(&ctx).catch(&ctx).map_err(|thrown| match thrown {
            _ if Instant::now() > deadline => "It ran for more than 1.5 seconds, and was stopped.".into(),
            CaughtError::Exception(exception) => describe(&exception),
            // With no room for an error, the engine throws null.
            CaughtError::Value(value) if value.is_null() => "It threw null, or used more than 128 MiB.".into(),
            CaughtError::Value(value) => {
                let text = to_json(&ctx, value).unwrap_or_default().to_string();
                format!("It threw {text:.MAX_LOG_LINE$}.")
            }
            CaughtError::Error(cause) => format!("{cause}."),
        })
    })
}

fn describe(exception: &Exception<'_>) -> String {
    let (message, stack) = (exception.message().unwrap_or_default(), exception.stack().unwrap_or_default());
    let line = stack.split_once(&format!("{FILE_NAME}:")).and_then(|(_, rest)| rest.split([':', ')', '\n']).next());
    let place = line.map(|line| format!(" (line {line:.10})")).unwrap_or_default();
    format!("{:.MAX_LOG_LINE$}{place}.", message.trim_end_matches('.'))
}
