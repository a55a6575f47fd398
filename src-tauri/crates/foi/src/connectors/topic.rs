//! The calls that the FOI models make.

macro_rules! topics {
    ($($topic:ident = $name:pat,)*) => {
        /// The `camunda:topic` of a service task, written `service.action`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Topic {
            $($topic,)*
        }

        impl Topic {
            pub fn parse(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$topic),)*
                    _ => None,
                }
            }
        }
    };
}

topics! {
    SaveIntakeInstance = "rma.saveIntakeInstance",
    SaveMinistriesInstance = "rma.saveMinistriesInstance",
    ReadFee = "rma.readFee",
    NoLink = "desk.noLink",
    CreateSubmission = "formio.createSubmission",
    Register = "formio.register",
    SavePaymentLink = "rma.savePaymentLink",
    UpdateSubmission = "formio.updateSubmission",
    CancelPayment = "rma.cancelPayment",
    NotifyExpiry = "rma.notifyExpiry",
    SendMail = "mail.send",
    Acknowledge = "mail.acknowledge",
    Remind = "rma.remind" | "desk.remind",
    RefreshCache = "rma.refreshCache",
}
