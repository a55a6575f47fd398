//! Fees and payments.

use axum::extract::State;
use laneway_foi::view::{
    ApproveFee, CancelPayment, Done, FeePanel, PaymentPage, PaymentQuery, QueryFee, RecordPayment, SendFeeLetter,
    SubmitFee,
};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Created, Reply, created, demo};
use crate::auth::Caller;
use crate::body::{Json, Path, Query};
use crate::state::AppState;

mod mail;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(fee))
        .routes(routes!(submit_estimate))
        .routes(routes!(submit_actuals))
        .routes(routes!(query_fee))
        .routes(routes!(approve_fee))
        .routes(routes!(send_fee_letter))
        .routes(routes!(record_payment))
        .routes(routes!(payments))
        .routes(routes!(cancel_payment))
        .routes(routes!(demo::pay_page, demo::pay))
        .merge(mail::routes())
}

/// A file's fee form and payments, with the actions that the caller may take now.
#[utoipa::path(get, path = "/api/files/{id}/fee", params(("id" = String, Path)), responses((status = 200, body = FeePanel)))]
async fn fee(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<FeePanel> {
    app.screen(caller, move |reader| reader.fee(&id)).await
}

/// The payments of the files that the caller may see.
#[utoipa::path(get, path = "/api/payments", params(PaymentQuery), responses((status = 200, body = PaymentPage)))]
async fn payments(
    State(app): State<AppState>,
    caller: Caller,
    Query(query): Query<PaymentQuery>,
) -> Reply<PaymentPage> {
    app.screen(caller, move |reader| reader.payments(&query)).await
}

/// Submits the ministry's estimate.
#[utoipa::path(
    post,
    path = "/api/files/{id}/fee/estimate",
    params(("id" = String, Path)),
    request_body = SubmitFee,
    responses((status = 200, body = Done)),
)]
async fn submit_estimate(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<SubmitFee>,
) -> Reply<Done> {
    app.command(caller, move |foi, tx| foi.submit_estimate(tx, &id, body)).await
}

/// Submits the ministry's actual hours and pages.
#[utoipa::path(
    post,
    path = "/api/files/{id}/fee/actuals",
    params(("id" = String, Path)),
    request_body = SubmitFee,
    responses((status = 200, body = Done)),
)]
async fn submit_actuals(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<SubmitFee>,
) -> Reply<Done> {
    app.command(caller, move |foi, tx| foi.submit_actuals(tx, &id, body)).await
}

/// Sends the fee form back to the ministry with a question.
#[utoipa::path(
    post,
    path = "/api/files/{id}/fee/query",
    params(("id" = String, Path)),
    request_body = QueryFee,
    responses((status = 200, body = Done)),
)]
async fn query_fee(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<QueryFee>,
) -> Reply<Done> {
    app.command(caller, move |foi, tx| foi.query_fee(tx, &id, body)).await
}

/// Approves the fee form, and cancels the payment that the file awaits.
#[utoipa::path(
    post,
    path = "/api/files/{id}/fee/approve",
    params(("id" = String, Path)),
    request_body = ApproveFee,
    responses((status = 200, body = Done)),
)]
async fn approve_fee(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<ApproveFee>,
) -> Reply<Done> {
    app.command(caller, move |foi, tx| foi.approve_fee(tx, &id, body)).await
}

/// Asks the applicant to pay, in place of any earlier payment.
#[utoipa::path(
    post,
    path = "/api/files/{id}/fee/letter",
    params(("id" = String, Path)),
    request_body = SendFeeLetter,
    responses((status = 201, body = Done)),
)]
async fn send_fee_letter(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<SendFeeLetter>,
) -> Created {
    created(app.command(caller, move |foi, tx| foi.send_fee_letter(tx, &id, body)).await)
}

/// Records money that the office has received.
#[utoipa::path(
    post,
    path = "/api/files/{id}/fee/payments",
    params(("id" = String, Path)),
    request_body = RecordPayment,
    responses((status = 201, body = Done)),
)]
async fn record_payment(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<RecordPayment>,
) -> Created {
    created(app.command(caller, move |foi, tx| foi.record_payment(tx, &id, body)).await)
}

/// Cancels a payment that is still awaited.
#[utoipa::path(
    post,
    path = "/api/payments/{id}/cancel",
    params(("id" = String, Path)),
    request_body = CancelPayment,
    responses((status = 200, body = Done)),
)]
async fn cancel_payment(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<CancelPayment>,
) -> Reply<Done> {
    app.command(caller, move |foi, tx| foi.cancel_payment(tx, &id, body)).await
}
