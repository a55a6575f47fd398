//! The request queue and the event queue.

use super::Reader;
use crate::clock::zone;
use crate::present;
use crate::refusal::{Result, forbidden, no_such};
use crate::store::{events, queue, requests, watches};
use crate::view::{Column, ColumnInfo, EventPage, EventQuery, Layout, QueuePage, QueueQuery};

impl Reader<'_> {
    pub fn queue(&self, query: &QueueQuery) -> Result<QueuePage> {
        let mut layouts = present::layouts(&self.viewer).into_iter();
        let layout = layouts.find(|layout| query.layout.is_none_or(|asked| asked == *layout));
        let layout = layout.ok_or_else(|| forbidden("That queue is not one of yours."))?;
        let found = queue::find(self.db, &self.viewer, query, layout, zone::date(self.now))?;
        let rows = found.files.iter().map(|file| {
            let request = requests::get(self.db, file.request)?.ok_or_else(|| no_such("request"))?;
            let watching = watches::is_watching(self.db, request.id, &self.viewer.staff)?;
            self.show(&request, |scene| Ok(scene.queue_row(file.index, layout.side(), watching)))
        });
        Ok(QueuePage {
            layout,
            columns: columns(layout),
            total: found.total as i64,
            capped: found.capped,
            offset: query.offset.unwrap_or(0),
            rows: rows.collect::<Result<_>>()?,
        })
    }

    pub fn events(&self, query: &EventQuery) -> Result<EventPage> {
        events::page(self.db, &self.viewer, query)
    }
}

fn columns(layout: Layout) -> Vec<ColumnInfo> {
    use Column::*;
    let columns: &[Column] = match layout {
        Layout::Intake => {
            &[Ministries, RequestType, Applicant, OnBehalf, Category, State, Assignee, DaysLeft, Extensions, Received]
        }
        Layout::Processing => {
            &[Applicant, OnBehalf, RequestType, Category, State, Assignee, DaysLeft, RecordsDue, Extensions, Pages]
        }
        Layout::Flex => &[Applicant, Category, RequestType, State, Assignee, RecordsDue, DaysLeft, Received],
        Layout::Ministry => &[Category, RequestType, State, Assignee, RecordsDue, Due],
    };
    let label = |column| match column {
        Flags => "Flags",
        Number => "ID Number",
        Ministries => "Min Selected",
        RequestType => "Type",
        Applicant => "Applicant Name",
        OnBehalf => "On Behalf",
        Category => "Category",
        State if layout == Layout::Ministry => "Request State",
        State => "Current State",
        Assignee => "Assigned To",
        DaysLeft => "Days Left",
        Extensions => "Ext.",
        Received => "Received Date",
        RecordsDue if layout == Layout::Ministry => "Records Due",
        RecordsDue => "CFR Due",
        Pages => "Pages",
        Due => "LDD",
    };
    [Flags, Number].iter().chain(columns).map(|id| ColumnInfo { id: *id, label: label(*id).to_owned() }).collect()
}
