class Shape; def A : Shap;
// => 1:22: error: no class is named 'Shap'; did you mean 'Shape'?
