import { setUpCodeForm } from "../ui/code-form.js";
import { setUpLanguagePicker } from "../ui/language-picker.js";

setUpCodeForm();
setUpLanguagePicker();
