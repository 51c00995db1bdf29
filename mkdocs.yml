# scripts/docs builds the site.
site_name: OclImaging
site_dir: build/site
# The site can then be read straight from the disk.
use_directory_urls: false
theme:
  name: material
  font: false
  features: [navigation.sections]
markdown_extensions:
  - pymdownx.superfences
  - toc: { permalink: true }

nav:
  - Overview: index.md
  - tutorial.md
  - multi-atlas.md
  - How to:
      - how-to/build.md
      - how-to/elastix.md
      - how-to/batches.md
      - how-to/cpp.md
      - how-to/python.md
      - how-to/dask.md
      - how-to/itk-python.md
      - how-to/plug-in.md
      - how-to/large-images.md
  - Reference:
      - reference/register.md
      - reference/transform-commands.md
      - reference/label-commands.md
      - reference/groups.md
      - reference/elastix-ocl.md
      - reference/transformix-ocl.md
      - reference/itkocl.md
      - reference/registration.md
      - reference/series.md
      - reference/elastix-keys.md
      - reference/images.md
      - reference/tiff-nifti.md
      - reference/files.md
      - reference/transforms.md
      - reference/limits.md
      - reference/filters.md
      - reference/processing.md
      - reference/v4.md
      - reference/classes.md
      - reference/python.md
      - reference/itk-python.md
      - reference/overrides.md
      - reference/settings.md
      - reference/memory.md
  - performance.md
  - For developers:
      - design.md
      - extending.md
      - testing.md
