//! The generated diagrams are tidy.

use std::collections::HashMap;

use laneway_test_support::Server;

use crate::office::*;

/// Left, top, right and bottom.
type Area = [i32; 4];

fn attribute<'a>(tag: &'a str, name: &str) -> &'a str {
    tag.split_once(&format!(" {name}=\"")).and_then(|(_, rest)| rest.split('"').next()).unwrap()
}

fn meet(one: Area, other: Area) -> bool {
    one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3]
}

fn holds(outer: Area, inner: Area) -> bool {
    outer[0] <= inner[0] && outer[1] <= inner[1] && inner[2] <= outer[2] && inner[3] <= outer[3]
}

/// Gives the lanes' names.
fn check(draft: &Draft) -> Vec<String> {
    let generated = draft.get("/workflow").expect(200);
    let tags = |name: &str| {
        Vec::from_iter(
            text(&generated["bpmn"])
                .split(&format!("<{name} "))
                .skip(1)
                .map(|rest| format!(" {}", rest.lines().next().unwrap())),
        )
    };
    let number = |tag: &str, name| attribute(tag, name).parse::<i32>().unwrap();
    let area = |tag: &String| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(tag, name));
        (attribute(tag, "bpmnElement").to_owned(), [x, y, x + width, y + height])
    };
    let (frames, nodes): (HashMap<_, _>, HashMap<_, _>) =
        tags("bpmndi:BPMNShape").iter().map(area).partition(|(id, _)| id == "pool" || id.starts_with("lane_"));
    assert!(nodes.len() >= items(&generated["states"]).len());

    let lanes = tags("bpmn:lane");
    for (id, area) in &nodes {
        let lane = lanes.iter().find(|lane| lane.contains(&format!(">{id}<"))).unwrap();
        assert!(holds(frames[attribute(lane, "id")], *area), "{id} is outside its lane");
        // A timer sits on its state's border.
        let mut others =
            nodes.iter().filter(|(other, _)| *other != id && other.starts_with("timer") == id.starts_with("timer"));
        assert_eq!(others.find(|(_, other)| meet(*area, **other)), None, "{id}");
    }
    let (flows, edges) = (tags("bpmn:sequenceFlow"), tags("bpmndi:BPMNEdge"));
    assert_eq!(flows.len(), edges.len());
    for (flow, edge) in flows.iter().zip(&edges) {
        let points = Vec::from_iter(edge.split("<di:waypoint").skip(1).map(|it| (number(it, "x"), number(it, "y"))));
        for (end, (x, y)) in [("sourceRef", points[0]), ("targetRef", points[points.len() - 1])] {
            assert!(holds(nodes[attribute(flow, end)], [x, y, x, y]), "{flow} does not touch its {end}");
        }
        for (&(x, y), &(to_x, to_y)) in points.iter().zip(&points[1..]) {
            let line = [x.min(to_x), y.min(to_y), x.max(to_x), y.max(to_y)];
            assert!((x == to_x || y == to_y) && holds(frames["pool"], line), "{edge}");
            assert_eq!(nodes.iter().find(|(_, area)| meet(line, **area)), None, "{flow}");
        }
    }
    lanes.iter().map(|lane| attribute(lane, "name").to_owned()).collect()
}

#[test]
fn the_samples_have_a_lane_for_each_service_and_nothing_in_the_way() {
    let server = Server::start(PROGRAM);
    for name in ["birth-certificate", "passport", "business-name", "trade-licence", "food-permit"] {
        assert_eq!(check(&publish_service(&server, sample(&format!("services/{name}")))).len(), 1);
    }
    assert_eq!(check(&publish_journey(&server, "TRIP", example(&server))), ["TRIP", "Birth Certificate", "Passport"]);
    for name in ["open-a-business", "work-abroad"] {
        assert_eq!(check(&publish_journey(&server, "TRIP", sample(&format!("journeys/{name}")))).len(), 4);
    }
}

#[test]
fn so_do_fifty_services_in_any_mix_of_required_and_optional() {
    let server = Server::start(PROGRAM);
    let (draft, mut random) = (Draft::new(&server, "TRIP", "Trip"), fastrand::Rng::with_seed(1));
    let codes = Vec::from_iter((1..=50).map(|place| format!("S{place}")));
    for share_required in [0.0, 0.5, 1.0] {
        let services = Vec::from_iter(codes.iter().map(|code| (code.as_str(), random.f32() < share_required)));
        let mut mapping = remote_mapping(&services);
        for (place, _) in services.iter().enumerate().filter(|(_, (_, is_required))| !is_required && random.bool()) {
            mapping["triggerParentMappings"][place * 2 + 1]["parentEvent"] = "APPROVE".into();
        }
        draft.map(mapping).expect(200);
        assert_eq!(check(&draft)[1..], codes);
    }
}
