return refusal or {}
