use super::*;

struct Variables;

impl Host for Variables {
    type Object = ();
    type Error = Fault;

    fn resolve(&mut self, name: &str) -> Result<Option<Operand<()>>, Fault> {
        Ok(Some(match name {
            "five" => 5.into(),
            "nothing" => Value::NULL.into(),
            "text" => r#"{"id":"o'example","n":42,"list":[1,{"a":null}]}"#.into(),
            "map" => Value::from_json(&serde_json::json!({"a": [1, 2]})).into(),
            _ => return Ok(None),
        }))
    }

    fn call(&mut self, (): (), method: &str, _: &[Value]) -> Result<Operand<()>, Fault> {
        fault(method)
    }

    fn now(&self) -> Millis {
        7
    }

    fn user(&self) -> Option<(&str, &[SmolStr])> {
        None
    }
}

fn evaluate(source: &str) -> Result<Value, Fault> {
    Expression::parse(source)?.evaluate(&mut Variables)
}

#[test]
fn expressions_give_the_values_and_types_that_juel_gives() {
    for (source, expected) in [
        ("plain", "plain".into()),
        ("${five}", Value::Integer(5)),
        ("#{five + 1}", Value::Long(6)),
        ("${1 + 2 * 3 - -1}", Value::Long(8)),
        ("${5 / 2}", Value::Double(2.5)),
        ("${7 mod 4}", Value::Long(3)),
        ("${'1.5' + 1}", Value::Double(2.5)),
        ("${nothing + 1}", Value::Long(1)),
        ("a${nothing}b${five}${1.0}", "ab51.0".into()),
        (r"\${five}", "${five}".into()),
        ("${'5' == five and five ne 6}", true.into()),
        ("${nothing < 1 || nothing > 1 || nothing == 0}", false.into()),
        ("${'True' == true}", true.into()),
        ("${empty nothing && not empty 'x'}", true.into()),
        ("${false && unknown}", false.into()),
        ("${five > 4 ? '}' : 'no'}", "}".into()),
        ("${nothing.anything}", Value::NULL),
        ("${map.a[1]}", Value::Integer(2)),
        ("${map['a'][9]}", Value::NULL),
        ("${'a/b//'.split('/').size()}", Value::Integer(2)),
        ("${'héllo'.substring(1, 3).toUpperCase()}", "ÉL".into()),
        ("${S(text).prop('id').stringValue()}", "o'example".into()),
        ("${S(text).prop('n', 'set').prop('n').value()}", "set".into()),
        ("${S(text).prop('n').value()}", Value::Integer(42)),
        ("${S(text).prop('list').elements()[1].prop('a').isNull()}", true.into()),
        ("${S(text).prop('id')}", Value::Json("\"o'example\"".into())),
        ("${now()}", Value::Date(7)),
    ] {
        assert_eq!(evaluate(source), Ok(expected), "{source}");
    }
}

#[test]
fn faults_name_their_cause() {
    for (source, cause) in [
        ("${unknown}", "identifier 'unknown'"),
        ("${'x' == 1}", "coerce 'x'"),
        ("${nothing.trim()}", "on null"),
        ("${1 % 0}", "zero"),
        ("${S(text).prop('missing')}", "no property 'missing'"),
        ("${S(text).prop('n').stringValue()}", "stringValue"),
        ("${S('five')}", "not a JSON"),
        ("${1 +}", "ends too early"),
        ("${1", "closing"),
        ("${system('x')}", "no function"),
        (&format!("${{{}1{}}}", "(".repeat(9999), ")".repeat(9999)), "nests"),
        (&format!("${{1{}}}", "+1".repeat(9999)), "nests"),
    ] {
        let message = evaluate(source).unwrap_err().0;
        assert!(message.contains(cause), "{source:.40}: {message}");
    }
}
